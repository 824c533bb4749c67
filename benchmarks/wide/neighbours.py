"""How long people's moves take while someone else asks for heavy things, one after the other."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from app.engine.record import MAX_RECORD_BYTES
from benchmarks.load import open_tables
from benchmarks.measuring import percentile, report
from benchmarks.wide.console import check_a_while
from benchmarks.wide.records import new_record, upload
from benchmarks.wide.site import Site, played, store
from tests.admin.console import Console
from tests.support.server import Server

_TABLES = 8
_MOVES = 100  # a table has no more to play
_PAUSE = 0.01


async def _beside(what: str, server: Server, requests: list[Callable[[], object]]) -> None:
    """The requests are made ready beforehand, so that this process has nothing to do but wait."""
    tables, latencies = await open_tables(server, _TABLES), []
    began = time.perf_counter()
    heavy = asyncio.create_task(asyncio.to_thread(lambda: [request() for request in requests]))
    while not heavy.done() and len(latencies) < _TABLES * _MOVES:
        sent = time.perf_counter()
        latency = await tables[len(latencies) % _TABLES].move()
        # A stall also holds up the moves that others would have sent during it.
        latencies += [latency - late * _PAUSE for late in range(1 + int(latency / _PAUSE))]
        await asyncio.sleep(sent + _PAUSE - time.perf_counter())
    await heavy
    middle, high, worst = (percentile(latencies, share) * 1e3 for share in (0.5, 0.99, 0.9999))
    report(
        f"a move beside {what}",
        f"median {middle:.1f} ms, 99th percentile {high:.1f} ms, worst {worst:.1f} ms"
        f" (for {time.perf_counter() - began:.1f} s)",
    )
    for table in tables:
        table.close()


def run(sites: list[Site]) -> None:
    site = sites[-1]

    def beside(what: str, requests: list[Callable[[], object]], server: Server = site.server) -> None:
        asyncio.run(_beside(what, server, requests))

    def get(path: str, token: str | None = None) -> Callable[[], object]:
        return partial(site.ask, "GET", path, token)

    beside("nothing", [partial(time.sleep, 2)])
    beside("the CSV", [partial(site.console.page, "/matches.csv", players=4)])
    beside("searches by name", [partial(site.console.page, "/matches", name="ana12")] * 30)
    beside("long logs being loaded", [get(f"/m/{site.long_match().id}") for _ in range(10)])
    beside("a long log in the console", [partial(site.console.page, f"/matches/{site.long_match().id}")] * 5)
    beside("home pages with 50 matches on", [get("/", site.browser()) for _ in range(3)])
    replays = [site.server.query(store, *played(0, ended=True, seed=seed)) for seed in range(100, 130)]
    beside("replays being built", [get(f"{match.api}/replay") for match in replays])
    beside("uploads", [partial(upload, site, new_record(site)) for _ in range(60)])
    beside("uploads of 2 MB", [partial(upload, site, new_record(site, MAX_RECORD_BYTES)) for _ in range(15)])
    if not site.postgres:
        beside("a backup", [partial(site.server.cli, "backup", site.folder / "beside.db", check=True)])
    console = Console(site.archive.start()).sign_in()
    beside("the check of all logs", [partial(check_a_while, console, console.csrf)] * 2, site.archive)
    site.archive.stop()
