"""The best ways to place from the Court: the guide is a sum over places, so all can be ranked at once."""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.bots.evaluation import REACH, Evaluation, court_price
from app.bots.line import Line
from app.engine import Move, State
from app.engine.board import PLACES
from app.engine.notation import argument

_INDEX = {place: index for index, place in enumerate(PLACES)}


class Placing(NamedTuple):
    gain: float
    moves: list[Move]


class Placings:
    """Every way to make up to `most` of the placements that the line offers, valued on the board `ahead`."""

    def __init__(
        self,
        evaluation: Evaluation,
        line: Line,
        most: int,
        ahead: State,
        scored: frozenset[str] = frozenset(),
    ) -> None:
        seat = line.state.seat
        self._offered = [move for move in line.options if move.startswith("place")]
        most = min(most, line.state.court[seat]) if self._offered else 0
        self._ways, rungs, self._sizes = _ways(len(self._offered), most)
        prospects = evaluation.prospects(ahead, seat)
        gains = []
        for place in map(argument, self._offered):
            values = prospects[_INDEX[place]].placing(ahead.board[place], scored=place in scored)
            gains += [value - values[0] for value in values]
        self._gains = np.array(gains)[rungs].sum(axis=0) - court_price(ahead) * self._sizes

    def best(self, count: int) -> list[Placing]:
        ranked = [self._gains.argmax()] if count == 1 else (-self._gains).argsort(kind="stable")[:count]
        return list(map(self._placing, ranked))

    def best_by_size(self) -> list[Placing]:
        sizes = range(self._sizes[-1] + 1)
        return [self._placing(np.where(self._sizes == size, self._gains, -np.inf).argmax()) for size in sizes]

    def _placing(self, way: np.intp) -> Placing:
        return Placing(float(self._gains[way]), [self._offered[place] for place in self._ways[way]])


@cache
def _ways(places: int, most: int) -> tuple[list[tuple[int, ...]], NDArray[np.intp], NDArray[np.intp]]:
    """Each way; by place, where to look up each way's gain there; and how many each way places."""
    ways = [way for size in range(most + 1) for way in combinations_with_replacement(range(places), size)]
    rungs = [[place * (REACH + 1) + way.count(place) for way in ways] for place in range(places)]
    return ways, np.array(rungs, np.intp).reshape(places, len(ways)), np.array(list(map(len, ways)))
