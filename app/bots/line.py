"""A line of play that a bot imagines, made on copies of the state by the engine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import fsum
from typing import TypeAlias

from app.engine import Actor, Move, Seat, State, play

# How good a position is for a seat, in points ahead of the average rival.
Worth: TypeAlias = Callable[[State, Seat], float]


class Line:
    __slots__ = ("before", "moves", "state")

    def __init__(
        self, state: State, moves: tuple[tuple[Actor, Move], ...] = (), before: Line | None = None
    ) -> None:
        self.state = state
        self.moves = moves
        self.before = before

    @property
    def kind(self) -> str:
        """Of the open decision."""
        return self.state.step.kind if self.state.step else ""

    @property
    def seat(self) -> Seat:
        """The first of those who have to decide."""
        seat = next(iter(self.state.asked))
        assert isinstance(seat, int)
        return seat

    @property
    def options(self) -> Sequence[Move]:
        return next(iter(self.state.asked.values()))

    def then(self, *moves: Move) -> Line:
        """A longer line, each move made by the first who is asked."""
        state, made = self.state.copy(), self.moves
        for move in moves:
            by = next(iter(state.asked))
            play(state, by, move)
            made += ((by, move),)
        return Line(state, made, self)

    def scored(self, since: Line) -> frozenset[str]:
        """The places that were scored on the way from an earlier line."""
        if self is since or self.before is None:
            return frozenset()
        places = [event["place"] for event in self.state.events if event["type"] == "score"]
        return self.before.scored(since).union(places)

    def opening(self, start: State, seat: Seat) -> list[Move]:
        """The first moves, as far as the seat can make them without hearing from anyone."""
        state = start.copy()
        own: list[Move] = []
        for by, move in self.moves:
            if by != seat or (own and move.startswith("disc")):  # a disc is chosen afresh, and mixed
                break
            own.append(move)
            if move == "end" or move.startswith(("power", "disc")):
                break
            play(state, by, move)
        return own


def margin(points: Sequence[float], seat: Seat) -> float:
    """How far the seat is ahead of its average rival."""
    own = points[seat]
    # `sum` rounds differently from Python 3.12 on, and the last bit can decide between equal moves.
    return own - (fsum(points) - own) / (len(points) - 1)


def turns_after(state: State, seat: Seat) -> list[Seat]:
    """The seats that move after this one in the round."""
    return [later for later in state.order[state.order.index(seat) + 1 :] if later < state.players]
