"""One quick match of the nets against themselves, written down for them to learn from."""

from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from app.bots.discs import set_disc
from app.bots.evaluation import Evaluation
from app.bots.line import Line, margin
from app.bots.net import Floats, Rows, as_rows
from app.bots.turns import NARROW, Turns
from app.engine import CHANCE, Options, State, new_match, play

# A choice that is this many points worse is tried e times less often.
_BID_TEMPERATURE = 0.6
_TURN_TEMPERATURE = 0.15
_WILD = 0.06  # the share of choices made six times as loosely, so that the nets also see mistakes


class Match(NamedTuple):
    """The position after each bid and turn, as each seat sees it: arrays by position, then seat."""

    rows: Rows
    standings: Floats
    regrets: Floats  # what the seat lost or was given because the next choice was not the best
    guided: Rows  # whether this is a position that the guide is asked about
    margins: Floats  # at the end, by seat


def play_itself(evaluation: Evaluation, options: Options, rng: Random) -> Match:
    turns, seats = Turns(evaluation, NARROW), range(options.players)
    rows, standings, regrets, guided = [], [], [], []
    state = new_match(options)
    while not state.over:
        line = Line(state)
        if CHANCE in state.asked:
            play(state, CHANCE, rng.choice(state.asked[CHANCE]))
        elif line.kind == "disc":
            discs = [set_disc(state, seat, evaluation.worth, rng, 3) for seat in seats if seat in state.asked]
            state = line.then(*(disc.moves[0][1] for disc in discs)).state
        else:
            mover, bidding = line.seat, line.kind == "power"
            ranked = evaluation.ranked_bids(line) if bidding else turns.ranked(line)
            regret, state = _explore(ranked, _BID_TEMPERATURE if bidding else _TURN_TEMPERATURE, rng)
            if not state.over:
                rows += [evaluation.describer.describe(state, seat) for seat in seats]
                standings.append([evaluation.standing(state, seat) for seat in seats])
                guided.append([not bidding and (seat == mover or state.seat < 0) for seat in seats])
            regrets.append([regret if seat == mover else -regret / (len(seats) - 1) for seat in seats])
    regrets += [[0] * len(seats)] * (len(standings) + 1 - len(regrets))
    return Match(
        as_rows(rows),
        np.array(standings, np.float32),
        np.array(regrets[1:], np.float32),
        np.array(guided, np.uint8),
        np.array([margin(state.scores, seat) for seat in seats], np.float32),
    )


def _explore(ranked: list[tuple[float, Line]], temperature: float, rng: Random) -> tuple[float, State]:
    best = ranked[0][0]
    if rng.random() < _WILD:
        temperature *= 6
    value, line = rng.choices(ranked, [exp((value - best) / temperature) for value, _ in ranked])[0]
    return best - value, line.state
