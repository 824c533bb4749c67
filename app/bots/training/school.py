"""A course of self-play: nets are raised generation by generation, and then polished."""

from collections.abc import Generator, Iterator
from itertools import chain
from multiprocessing.pool import AsyncResult, Pool
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np

from app.bots.features import OUTLOOK, PROSPECTS, TIMING, Describer
from app.bots.net import Company, Floats, Net, Nets, Rows
from app.bots.training.learner import Learner, new_net
from app.bots.training.selfplay import Match, play_batch
from app.engine import CHANCE, Options, new_match, play
from app.engine.board import PLACES

Progress: TypeAlias = tuple[int, float, Nets]  # the matches played, the judge's error on the newest, the nets


class Course(NamedTuple):
    judge: tuple[int, int, int]  # the sizes of its layers
    generation: int  # matches
    trust: float  # TD's lambda: how much what came next counts against the judge's opinion
    decay: float  # of the weights: the fewer the matches, the sooner a net learns them by heart
    polish: float  # the share of the matches, the last, that polish the nets


_COURSES = {
    "duel": Course(judge=(192, 64, 128), generation=200, trust=0.72, decay=0.08, polish=3 / 8),
    "table": Course(judge=(128, 48, 64), generation=40, trust=0.85, decay=0.4, polish=0),
}
_GUIDE = (64, 32, 32)
BATCHES = 4  # of a generation: a fixed number, so that a seed trains the same nets on any cores
_LESSON = 4  # generations' worth of matches
_WINDOW = 0.6  # the share of all matches so far, the newest, that lessons come from
_FIRST_RATE, _LAST_RATE, _POLISH_RATE = 0.003, 0.0001, 0.0003


def train(company: Company, matches: int, seed: int, start: Nets | None, pool: Pool) -> Iterator[Progress]:
    """Nets to start from are only polished."""
    raising = 0
    if start is None:
        raising = matches - int(matches * _COURSES[company].polish)
        start = yield from _raise(company, raising, seed, pool)
    for done, surprise, nets in _polish(company, matches - raising, seed, start, pool):
        yield raising + done, surprise, nets


def _raise(company: Company, matches: int, seed: int, pool: Pool) -> Generator[Progress, None, Nets]:
    """From nothing, learning after each generation."""
    rng, shuffler, course = Random(seed), np.random.default_rng(seed), _COURSES[company]
    nets = _new_nets(company, shuffler)
    pupils = _Pupils(nets, course, shuffler)
    played: list[Match] = []
    done = 0
    coming = _order(company, nets, matches, rng, pool)
    while done < matches:
        newest = list(chain(*coming.get()))
        done += len(newest)
        coming = _order(company, nets, matches - done, rng, pool)  # it plays while this one is learnt from
        played += newest
        del played[: -max(_LESSON * course.generation, int(_WINDOW * done))]
        surprise = _surprise(newest, nets.judge, course.trust)
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * done / matches
        for _ in range(2):
            pupils.learn(rng.sample(played, min(len(played), _LESSON * len(newest))), rate)
        nets = pupils.nets()
        yield done, surprise, nets
    return nets


def _polish(company: Company, matches: int, seed: int, nets: Nets, pool: Pool) -> Iterator[Progress]:
    """All matches are played first: good nets would only learn the first few by heart."""
    rng, course = Random(seed + 1), _COURSES[company]  # not the matches that raised the nets
    played: list[Match] = []
    while len(played) < matches:
        newest = list(chain(*_order(company, nets, matches - len(played), rng, pool).get()))
        played += newest
        surprise = _surprise(newest, nets.judge, course.trust)
        if len(played) == matches:
            pupils, size = _Pupils(nets, course, np.random.default_rng(seed)), _LESSON * course.generation
            twice = rng.sample(played, matches) + rng.sample(played, matches)
            for first in range(0, len(twice), size):
                pupils.learn(twice[first : first + size], _POLISH_RATE * (1 - first / len(twice)))
            nets = pupils.nets()
        yield len(played), surprise, nets


def _order(
    company: Company, nets: Nets, most: int, rng: Random, pool: Pool
) -> AsyncResult[list[list[Match]]]:
    """A generation of matches."""
    shares = np.array_split(range(min(_COURSES[company].generation, most)), BATCHES)
    return pool.starmap_async(play_batch, [(company, nets, len(s), rng.getrandbits(64)) for s in shares])


class _Pupils:
    def __init__(self, nets: Nets, course: Course, shuffler: np.random.Generator) -> None:
        self._judge, self._guide = (Learner(net, course.decay) for net in nets)
        self._trust, self._shuffler = course.trust, shuffler

    def nets(self) -> Nets:
        return Nets(self._judge.net(), self._guide.net())

    def learn(self, matches: list[Match], rate: float) -> None:
        rows, opinions, targets = _lesson(matches, self._judge.net(), self._trust)
        self._judge.fit(rows, targets, rate, self._shuffler)
        # The guide learns the judge's opinions, which are far less noisy than results.
        guided = np.concatenate([match.guided for match in matches], axis=None) > 0
        self._guide.fit(rows[guided], opinions[guided], rate, self._shuffler)


def _surprise(matches: list[Match], judge: Net, trust: float) -> float:
    _, opinions, targets = _lesson(matches, judge, trust)
    return float(np.sqrt(np.mean((opinions - targets) ** 2)))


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
