"""A series of matches on every core, and what it shows."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from multiprocessing import get_context
from multiprocessing.pool import Pool
from statistics import fmean, stdev
from typing import TypeVar

from app.bots.arena import Outcome

_Z95 = 1.96

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def cores() -> int:
    """Those that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers(processes: int) -> Pool:
    """Ctrl-C is for the parent alone, which then ends them."""
    return get_context("spawn").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN))


def on_cores(
    work: Callable[[_Job], _Result], jobs: Sequence[_Job], processes: int, chunk: int = 1
) -> Iterator[_Result]:
    """The results, in the order of the jobs."""
    processes = min(processes, -(-len(jobs) // chunk))
    if processes <= 1:
        yield from map(work, jobs)
        return
    with workers(processes) as pool:
        yield from pool.imap(work, jobs, chunk)


@dataclass(slots=True)
class Standing:
    """One entrant's results. A shared win counts as a share of one."""

    wins: float = 0
    points: int = 0
    margins: list[int] = field(default_factory=list)  # over the best rival
    seconds: float = 0
    slowest: float = 0

    def add(self, outcome: Outcome, seat: int) -> None:
        scores = outcome.scores
        margin = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        if margin >= 0:
            self.wins += 1 / scores.count(scores[seat])
        self.points += scores[seat]
        self.margins.append(margin)
        self.seconds += outcome.seconds[seat]
        self.slowest = max(self.slowest, outcome.slowest[seat])

    def win_interval(self) -> tuple[float, float]:
        """Wilson's, at 95%: it stays honest for a bot that wins every match."""
        games = len(self.margins)
        centre = self.wins + _Z95**2 / 2
        spread = _Z95 * sqrt(max(0, self.wins * (1 - self.wins / games)) + _Z95**2 / 4)
        return max(0, centre - spread) / (games + _Z95**2), (centre + spread) / (games + _Z95**2)

    def margin(self) -> tuple[float, float | None]:
        """The mean, and half its 95% interval if there is more than one match."""
        games = len(self.margins)
        return fmean(self.margins), _Z95 * stdev(self.margins) / sqrt(games) if games > 1 else None
