"""Generations of self-play, each followed by lessons from the recent matches."""

import gc
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from app.bots.evaluation import Evaluation
from app.bots.features import PROSPECTS, TIMING, Describer
from app.bots.net import Company, Floats, Net, Nets, Rows, read_nets
from app.bots.training.learner import Learner, new_net
from app.bots.training.selfplay import Match, play_itself
from app.engine import CHANCE, Options, new_match, play
from app.engine.board import PLACES

_JUDGE = (96, 48, 64)
_GUIDE = (48, 24, 16)
_GENERATION = {"duel": 150, "table": 50}  # matches
_LESSONS = 8  # how often a match is learnt from, on average
_WINDOW = 0.6  # the share of all matches so far, the newest, that lessons come from
_LAMBDA = {"duel": 0.7, "table": 0.85}
_RATES = (0.0015, 0.0006, 0.0002)  # the first, the first when resuming, and the last


def train_into(to: Path, seed: int, resume: bool, job: tuple[Company, int]) -> None:
    company, matches = job
    gc.disable()  # self-play makes no cycles, and looking for them through the caches is slow
    file = to / f"{company}.npz"
    for done, error, nets in train(company, matches, seed, read_nets(file) if resume else None):
        # A server may be reading the file: it must never see half of one.
        nets.save(draft := file.with_suffix(".new.npz"))
        draft.replace(file)
        print(
            f"{company}: {done:,} matches, error {error:.2f} points, {process_time():.0f} s of CPU",
            flush=True,
        )


def train(company: Company, matches: int, seed: int, start: Nets | None) -> Iterator[tuple[int, float, Nets]]:
    """After each generation: the matches played, the judge's error on the newest, and the nets."""
    rng, shuffler = Random(seed), np.random.default_rng(seed)
    nets = start or _new_nets(company, shuffler)
    judge, guide = map(Learner, nets)
    played: list[Match] = []
    done = 0
    describer = Describer()
    while done < matches:
        evaluation = Evaluation(nets, describer if company == "duel" else None)
        count = min(_GENERATION[company], matches - done)
        played += [play_itself(evaluation, _options(company, rng), rng) for _ in range(count)]
        done += count
        del played[: -max(4 * count, int((1 if start else _WINDOW) * done))]
        trust = _LAMBDA[company]
        _, opinions, targets = _lesson(played[-count:], nets.judge, trust)
        surprise = float(np.sqrt(np.mean((opinions - targets) ** 2)))
        # Nets that are already good would only learn the first few matches by heart.
        if not start or done >= min(matches, 6 * count):
            first, last = _RATES[1:] if start else _RATES[::2]
            rate = first + (last - first) * done / matches
            for _ in range(2):
                chosen = rng.sample(played, min(len(played), _LESSONS // 2 * count))
                rows, opinions, targets = _lesson(chosen, judge.net(), trust)
                judge.fit(rows, targets, rate, shuffler)
                # The guide learns the judge's opinions, which are far less noisy than results.
                guided = np.concatenate([match.guided for match in chosen], axis=None) > 0
                guide.fit(rows[guided], opinions[guided], 2 * rate, shuffler)
            nets = Nets(judge.net(), guide.net())
        yield done, surprise, nets


def _lesson(matches: list[Match], judge: Net, trust: float) -> tuple[Rows, Floats, Floats]:
    """The matches' positions, what the judge says of each, and what it should say."""
    opinions = [judge.run(match.rows).points.reshape(match.standings.shape) for match in matches]
    targets = [_targets(*pair, trust) for pair in zip(matches, opinions, strict=True)]
    rows = np.concatenate([match.rows for match in matches])
    return rows, np.concatenate(opinions, axis=None), np.concatenate(targets, axis=None)


def _targets(match: Match, opinions: Floats, trust: float) -> Floats:
    """TD(lambda) returns, less the standings, as if no choice had been made only to explore."""
    values = match.standings + opinions
    returns = np.empty_like(values)
    later = match.margins
    for position in reversed(range(len(values))):
        returns[position] = later + match.regrets[position]
        later = trust * returns[position] + (1 - trust) * values[position]
    return returns - match.standings


def _options(company: Company, rng: Random) -> Options:
    players = 2 if company == "duel" else rng.choice((3, 4, 4, 5))
    return Options(players, rounds=6 if rng.random() < 0.15 else 9, veto=rng.random() > 0.1)


def _new_nets(company: Company, rng: np.random.Generator) -> Nets:
    state, describer = new_match(Options(2 if company == "duel" else 3)), Describer()
    while CHANCE in state.asked:
        play(state, CHANCE, state.asked[CHANCE][0])
    place = len(describer.sites(state, 0)[0][state.board[PLACES[0]]])
    rest = len(describer.describe(state, 0)) - len(PLACES) * place
    judge: Net = new_net(rng, place, rest, rest + 2 * _JUDGE[1], _JUDGE)
    return Nets(judge.on_grid(), new_net(rng, place, TIMING, rest - PROSPECTS, _GUIDE).on_grid())
