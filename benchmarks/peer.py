"""Us and boardgame.io under one load, in alternating runs. The harness is not part of this repository."""

import json
import os
import subprocess
from pathlib import Path
from statistics import median

from benchmarks.arena import matches_a_second
from benchmarks.measuring import report
from tests.support.server import COMMAND

_PAIRS = 5
# What is measured, their store and ours, the rooms, the pause between moves, and the figures to compare.
_CASES = (
    ("50 rooms, SQLite", "memory", "sqlite", 50, 0, ("moves_per_cpu_s", "bytes_per_update")),
    ("50 rooms, PostgreSQL", "postgres", "postgres", 50, 0, ("moves_per_cpu_s",)),
    (
        "500 paced rooms",
        "memory",
        "sqlite",
        500,
        1000,
        ("p99_ms", "rss_kb_per_room_played", "moves_per_cpu_s"),
    ),
)


def _load(harness: Path, store: str, rooms: int, pause: int, *, ours: bool) -> dict[str, float]:
    environment = os.environ | {"THINK_MS": str(pause), "MAX_S": "15"}
    if ours:
        environment |= {
            "PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}",
            "SERVER_CMD": "bash el-grande-server.sh",
            "ADAPTER": str(harness / "el-grande-client.js"),
        }
    command = ["bash", "run.sh", store, str(rooms)]
    output = subprocess.run(command, cwd=harness, env=environment, check=True, stdout=subprocess.PIPE).stdout
    return json.loads(output.splitlines()[-1])


def run(folder: str) -> None:
    harness = Path(folder).resolve()
    for name, their_store, our_store, rooms, pause, figures in _CASES:
        theirs, ours = [], []
        for _ in range(_PAIRS):
            theirs.append(_load(harness, their_store, rooms, pause, ours=False))
            ours.append(_load(harness, our_store, rooms, pause, ours=True))
        for figure in figures:
            us, them = ([result[figure] for result in results] for results in (ours, theirs))
            spread = f"(ours {min(us):,} to {max(us):,}, theirs {min(them):,} to {max(them):,})"
            ratio = median(us) / median(them)
            report(
                f"{name}: {figure}", f"{median(us):,} against {median(them):,}: ratio {ratio:.2f} {spread}"
            )
    report("arena in the same sitting", f"{matches_a_second(0):,.0f} matches a second")
