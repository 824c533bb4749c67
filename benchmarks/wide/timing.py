"""One row of the report: the same act at each size."""

import ctypes
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from statistics import median
from typing import Any

from benchmarks.measuring import memory_kb, report
from benchmarks.wide.site import Site
from tests.support.server import Server

_RUNS = 7
_ENOUGH_SECONDS = 0.5
_NOTABLE_KB = 5 * 1024


def columns(cells: Iterable[str]) -> str:
    return "".join(f"{cell:<27}" for cell in cells).rstrip()


def figure(clock: float, cpu: float, memory: str = "") -> str:
    if clock >= 1:
        return f"{clock:.2f} s ({cpu:.2f}) {memory}"
    return f"{clock * 1e3:.1f} ms ({cpu * 1e3:.1f}) {memory}"


@cache
def _cpu_clock(pid: int) -> int:
    """psutil counts in ticks of 10 ms, which is more than most requests take."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return clock.value


def cost(server: Server, act: Callable[..., object], *arguments: object) -> tuple[float, float]:
    """Seconds on the clock, and of the server's CPU without that of the bots' workers."""
    cpu_clock = _cpu_clock(server.process.pid)
    cpu, clock = time.clock_gettime(cpu_clock), time.perf_counter()
    act(*arguments)
    return time.perf_counter() - clock, time.clock_gettime(cpu_clock) - cpu


def row(
    what: str,
    sites: Sequence[Site],
    act: Callable[..., object],
    prepare: Callable[[Site], Any] | None = None,
    runs: int = _RUNS,
) -> None:
    """Times `act(site)`, or `act(site, prepare(site))` with a new preparation for each run."""
    cells = []
    for site in sites:
        costs, memory = [], memory_kb(site.server)
        while len(costs) < runs and sum(clock for clock, _ in costs[1:]) < _ENOUGH_SECONDS:
            costs.append(cost(site.server, act, site, *([prepare(site)] if prepare else [])))
            if costs[0][0] > 2 * _ENOUGH_SECONDS:
                break
        grown = memory_kb(site.server) - memory
        # The first run also pays for imports and templates.
        clock, cpu = map(median, zip(*costs[1:] or costs, strict=True))
        cells.append(figure(clock, cpu, f"+{grown / 1024:.0f} MB" if grown >= _NOTABLE_KB else ""))
    report(what, columns(cells))
