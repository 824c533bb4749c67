"""Generations of self-play, each followed by lessons from the recent matches."""

from collections.abc import Iterator
from multiprocessing.pool import AsyncResult, Pool
from random import Random
from typing import NamedTuple

import numpy as np

from app.bots.features import OUTLOOK, PROSPECTS, TIMING, Describer
from app.bots.net import Company, Floats, Net, Nets, Rows
from app.bots.training.learner import Learner, new_net
from app.bots.training.selfplay import Match, play_batch
from app.engine import CHANCE, Options, new_match, play
from app.engine.board import PLACES


class Course(NamedTuple):
    judge: tuple[int, int, int]  # the sizes of its layers
    generation: int  # matches
    trust: float  # TD's lambda: how much what came next counts against the judge's opinion
    decay: float  # of the weights: the fewer the matches, the sooner a net learns them by heart


_COURSES = {
    "duel": Course(judge=(192, 64, 128), generation=200, trust=0.72, decay=0.08),
    "table": Course(judge=(128, 48, 64), generation=40, trust=0.85, decay=0.4),
}
_GUIDE = (64, 32, 32)
BATCHES = 4  # of a generation: a fixed number, so that a seed trains the same nets on any cores
_LESSONS = 8  # how often a match is learnt from, on average
_WINDOW = 0.6  # the share of all matches so far, the newest, that lessons come from
_RATES = (0.003, 0.001, 0.0001)  # the first, the first when resuming, and the last


def train(
    company: Company, matches: int, seed: int, start: Nets | None, pool: Pool
) -> Iterator[tuple[int, float, Nets]]:
    """After each generation: the matches played, the judge's error on the newest, and the nets."""
    rng, shuffler = Random(seed), np.random.default_rng(seed)
    _, generation, trust, decay = _COURSES[company]
    nets = start or _new_nets(company, shuffler)
    judge, guide = (Learner(net, decay) for net in nets)
    played: list[Match] = []
    done = 0

    def order() -> AsyncResult[list[list[Match]]]:
        shares = np.array_split(range(min(generation, matches - done)), BATCHES)
        return pool.starmap_async(play_batch, [(company, nets, len(s), rng.getrandbits(64)) for s in shares])

    coming = order()
    while done < matches:
        newest = [match for batch in coming.get() for match in batch]
        done += len(newest)
        coming = order()  # the next generation plays while this one is learnt from
        played += newest
        del played[: -max(4 * generation, int((1 if start else _WINDOW) * done))]
        _, opinions, targets = _lesson(newest, nets.judge, trust)
        surprise = float(np.sqrt(np.mean((opinions - targets) ** 2)))
        # Nets that are already good would only learn the first few matches by heart.
        if not start or done >= min(matches, 6 * generation):
            first, last = _RATES[1:] if start else _RATES[::2]
            rate = first + (last - first) * done / matches
            for _ in range(2):
                chosen = rng.sample(played, min(len(played), _LESSONS // 2 * len(newest)))
                rows, opinions, targets = _lesson(chosen, judge.net(), trust)
                judge.fit(rows, targets, rate, shuffler)
                # The guide learns the judge's opinions, which are far less noisy than results.
                guided = np.concatenate([match.guided for match in chosen], axis=None) > 0
                guide.fit(rows[guided], opinions[guided], rate, shuffler)
            nets = Nets(judge.net(), guide.net())
        yield done, surprise, nets


def _lesson(matches: list[Match], judge: Net, trust: float) -> tuple[Rows, Floats, Floats]:
    """The matches' positions, what the judge says of each, and what it should say."""
    opinions = [judge.run(match.rows).points.reshape(match.standings.shape) for match in matches]
    # Margins add up to nothing, so the seats' views correct each other.
    opinions = [views - views.mean(axis=1, keepdims=True) for views in opinions]
    targets = [returns(*pair, trust) for pair in zip(matches, opinions, strict=True)]
    rows = np.concatenate([match.rows for match in matches])
    return rows, np.concatenate(opinions, axis=None), np.concatenate(targets, axis=None)


def returns(match: Match, opinions: Floats, trust: float) -> Floats:
    """TD(lambda) returns, less the standings and the luck."""
    values = match.standings + opinions
    fair = np.empty_like(values)
    later = match.margins
    for position in reversed(range(len(values))):
        fair[position] = later - match.luck[position]
        later = trust * fair[position] + (1 - trust) * values[position]
    return fair - match.standings


def _new_nets(company: Company, rng: np.random.Generator) -> Nets:
    state, describer = new_match(Options(2 if company == "duel" else 3)), Describer()
    while CHANCE in state.asked:
        play(state, CHANCE, state.asked[CHANCE][0])
    place = len(describer.sites(state, 0)[0][state.board[PLACES[0]]])
    rest = len(describer.describe(state, 0)) - len(PLACES) * (place + OUTLOOK)
    sizes = _COURSES[company].judge
    judge = new_net(rng, place, OUTLOOK, rest, rest + 2 * sizes[1], sizes)
    return Nets(judge.on_grid(), new_net(rng, place, 0, TIMING, rest - PROSPECTS, _GUIDE).on_grid())
