"""Random two-player matches on one core, through the command."""

import os
import subprocess
import time
from statistics import median

from benchmarks.measuring import report
from tests.support.server import COMMAND

_GAMES = 10_000


def matches_a_second(seed: int) -> float:
    core = {min(os.sched_getaffinity(0))}
    command = [COMMAND, "arena", "random", "random", "--games", str(_GAMES), "--seed", str(seed)]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True, preexec_fn=lambda: os.sched_setaffinity(0, core))
    return _GAMES / (time.perf_counter() - began)


def run() -> None:
    rate = median(matches_a_second(seed) for seed in range(3))
    report("arena random random, one core, start-up included", f"{rate:,.0f} matches a second")
