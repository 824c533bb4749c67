"""Quick matches of the nets against themselves, written down for them to learn from."""

import gc
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from app.bots.discs import set_disc
from app.bots.evaluation import Evaluation, Ranked
from app.bots.features import Describer
from app.bots.line import Line, margin
from app.bots.net import Company, Floats, Nets, Rows, as_rows
from app.bots.turns import NARROW, Turns
from app.engine import CHANCE, Options, State, new_match, play

# A choice that is this many points worse is tried e times less often.
_BID_TEMPERATURE = 0.6
_TURN_TEMPERATURE = 0.15
_WILD = 0.06  # the share of choices made six times as loosely, so that the nets also see mistakes
_DEALS = 8  # that a round's deal is compared with, itself included

# Two players meet the same counts again and again. With more, such a cache would only grow.
_DUEL_SITES = Describer()


class Match(NamedTuple):
    """The position after each deal, bid, turn and scoring: arrays by position, then by the seat seeing it."""

    rows: Rows
    standings: Floats
    luck: Floats  # of the next step: what a deal, or a choice made only to explore, gave the seat
    guided: Rows  # whether this is a position that the guide is asked about
    margins: Floats  # at the end, by seat


def play_batch(company: Company, nets: Nets, count: int, seed: int) -> list[Match]:
    gc.disable()  # self-play makes no cycles, and looking for them through the caches is slow
    rng, evaluation = Random(seed), Evaluation(nets, _DUEL_SITES if company == "duel" else None)
    return [play_itself(evaluation, _options(company, rng), rng) for _ in range(count)]


def play_itself(evaluation: Evaluation, options: Options, rng: Random) -> Match:
    turns, seats = Turns(evaluation, NARROW), range(options.players)
    rows, standings, lucks, guided = [], [], [], []
    state = _dealt(new_match(options), rng)
    askers: list[int] = []
    while not state.over:
        rows += [evaluation.describer.describe(state, seat) for seat in seats]
        standings.append([evaluation.standing(state, seat) for seat in seats])
        guided.append([seat in askers for seat in seats])
        line = Line(state)
        if CHANCE in state.asked:
            luck, state = _deal(evaluation, state, rng)
            askers = []
        elif line.kind == "disc":
            discs = [set_disc(state, seat, evaluation.worth, rng, 3) for seat in seats if seat in state.asked]
            luck, state = [0] * len(seats), line.then(*(disc.moves[0][1] for disc in discs)).state
            askers = list(seats)
        else:
            mover, bidding = line.seat, line.kind == "power"
            ranked = evaluation.ranked_bids(line) if bidding else turns.ranked(line)
            regret, state = _explore(ranked, _BID_TEMPERATURE if bidding else _TURN_TEMPERATURE, rng)
            luck = [-regret if seat == mover else regret / (len(seats) - 1) for seat in seats]
            askers = [] if bidding else list(seats) if state.seat < 0 else [mover]
        lucks.append(luck)
    return Match(
        as_rows(rows),
        np.array(standings, np.float32),
        np.array(lucks, np.float32),
        np.array(guided, np.uint8),
        np.array([margin(state.scores, seat) for seat in seats], np.float32),
    )


def _options(company: Company, rng: Random) -> Options:
    players = 2 if company == "duel" else rng.choice((3, 4, 4, 5))
    return Options(players, rounds=6 if rng.random() < 0.15 else 9, veto=rng.random() > 0.1)


def _dealt(state: State, rng: Random) -> State:
    state = state.copy()
    while CHANCE in state.asked:
        play(state, CHANCE, rng.choice(state.asked[CHANCE]))
    return state


def _deal(evaluation: Evaluation, state: State, rng: Random) -> tuple[list[float], State]:
    """A round's cards, and how much better than other deals they are for each seat."""
    deals = [_dealt(state, rng) for _ in range(_DEALS)]
    values = np.array([evaluation.judge(deals, seat) for seat in range(state.players)])
    luck = values[:, 0] - values.mean(axis=1)
    return list(luck - luck.mean()), deals[0]


def _explore(ranked: Ranked, temperature: float, rng: Random) -> tuple[float, State]:
    best = ranked[0][0]
    if rng.random() < _WILD:
        temperature *= 6
    value, line = rng.choices(ranked, [exp((value - best) / temperature) for value, _ in ranked])[0]
    return best - value, line.state
