"""Replays, files, playing on and reviews."""

import itertools
import json
import time
from functools import cache, partial

from app.engine.record import MAX_RECORD_BYTES
from app.rooms.record import record_of
from app.rooms.stored import new_id
from benchmarks.wide.routes import in_memory, request
from benchmarks.wide.site import Site, Stored, played
from benchmarks.wide.timing import row


def new_record(_: Site, size: int = 0) -> bytes:
    """Five players, padded to `size` with notes of the writer's own."""
    record = record_of(played(0, ended=True)[0]) | {"id": new_id()}
    note = {"at": 1, "said": "a note"}
    notes = (size - len(json.dumps(record)) - 20) // len(f"{json.dumps(note)}, ")
    return json.dumps(record | {"notes": [note] * notes}).encode()


def upload(site: Site, record: bytes) -> None:
    site.ask("POST", "/upload", files={"file": record})


def _review(site: Site, match: Stored) -> None:
    site.ask("POST", f"{match.api}/review")
    while (status := site.ask("GET", f"{match.api}/review").json()["status"]) == "running":
        time.sleep(0.25)
    if status != "done":
        raise RuntimeError(f"the review is {status}")


def run(sites: list[Site]) -> None:
    seeds = itertools.count(1)
    ended = cache(partial(in_memory, ended=True))
    replay = request("GET", "/replay")
    row("GET …/replay, a long match", sites, replay, lambda s: in_memory(s, ended=True, seed=next(seeds)), 3)
    row("GET …/replay, again", sites, replay, ended)
    row("GET …/download", sites, request("GET", "/download"), ended)
    last_round = len(played(0, ended=False)[0].moves)
    row("POST …/play-on, near the end", sites, request("POST", "/play-on", move=last_round - 50), ended)
    row(
        "POST /api/records",
        sites,
        lambda site, data: site.ask("POST", "/api/records", content=data),
        new_record,
    )
    row("POST /upload", sites, upload, new_record)
    row("POST /upload, 2 MB", sites, upload, partial(new_record, size=MAX_RECORD_BYTES), runs=3)
    row("POST …/review until done, five players", sites[-1:], _review, ended, runs=1)
    row("GET …/review", sites[-1:], request("GET", "/review"), ended)
