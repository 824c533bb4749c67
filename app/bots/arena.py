"""Bots against each other: one seeded match at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from time import process_time

from app.bots import LEVELS, plan
from app.engine import Actor, Move, Options, new_match, play

RANDOM = "random"
BOTS = (RANDOM, *LEVELS)


@dataclass(slots=True)
class Outcome:
    """Lists are by seat."""

    number: int
    entrants: list[int]  # each seat's position among the bots as they were named
    scores: list[int]
    seconds: list[float]  # of CPU, over the whole match
    slowest: list[float]  # the longest single decision
    moves: list[tuple[Actor, Move]]  # empty unless a record was asked for


def play_match(
    bots: Sequence[str], options: Options, seed: int, number: int, record: bool = False
) -> Outcome:
    """Match `number` of a series. The bots move on one seat with each match."""
    rng = Random(f"{seed}/{number}")
    entrants = [(seat + number) % len(bots) for seat in range(len(bots))]
    thinkers: dict[Actor, str] = {seat: bots[bot] for seat, bot in enumerate(entrants) if bots[bot] != RANDOM}
    seconds, slowest = [0.0] * len(bots), [0.0] * len(bots)
    moves: list[tuple[Actor, Move]] = []
    state, draw = new_match(options), rng.random
    while asked := state.asked:
        for by in asked:  # noqa: B007 (the quickest way to the first key)
            break
        if by in thinkers:
            assert isinstance(by, int)
            started = process_time()
            planned = plan(thinkers[by], state, by, rng.getrandbits(32))
            spent = process_time() - started
            seconds[by], slowest[by] = seconds[by] + spent, max(slowest[by], spent)
            for move in planned:
                play(state, by, move)
                moves.append((by, move))
        else:
            offered = asked[by]
            move = offered[int(draw() * len(offered))]
            play(state, by, move)
            if record:
                moves.append((by, move))
    return Outcome(number, entrants, state.scores, seconds, slowest, moves if record else [])
