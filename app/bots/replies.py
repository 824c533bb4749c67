"""Two players: the first turn of a round that does best against the best reply.

A reply that punished one turn usually punishes its like, and trying it costs far less than a search.
So only the turn that still looks best is ever searched, and hundreds can be considered.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import inf

from app.bots.evaluation import Evaluation, Ranked
from app.bots.line import Line
from app.bots.turns import Turns, Width
from app.engine import Move, Seat
from app.engine.board import Region
from app.engine.notation import argument

_HOPE = 3.0  # points: how much better than the judge's first opinion a turn may prove
_AT_ONCE = 3  # known replies that are tried before a turn has to show that it still leads


@dataclass(order=True, slots=True)
class Exchange:
    """A turn, and the most harmful reply found so far. The better of two comes first."""

    loss: float
    rank: int
    glance: float = field(compare=False)
    turn: Line = field(compare=False)
    end: Line = field(compare=False)
    harm: float = -inf
    tried: int = 0
    searches: int = 0


class Replies:
    """A turn that keeps leading is searched at each of the widths."""

    def __init__(self, evaluation: Evaluation, widths: Sequence[Width], first_glance: float = 0) -> None:
        self.evaluation, self.first_glance = evaluation, first_glance
        self._searches = [Turns(evaluation, width) for width in widths]
        # Where the King stands decides where a reply may place.
        self._known: defaultdict[tuple[Seat, Region], list[list[Move]]] = defaultdict(list)

    def best(self, ranked: Ranked, enough: Callable[[int], bool]) -> Exchange:
        """Once `enough` says so of the searches made, only the turns that have had one compete."""
        waiting = [
            Exchange(-value - _HOPE, rank, value, turn, turn) for rank, (value, turn) in enumerate(ranked)
        ]
        searches = 0
        while True:
            leader = heappop(waiting)
            state, stopped = leader.turn.state, searches and enough(searches)
            known = self._known[state.seat, state.king]
            if stopped and not leader.searches:
                continue
            if untried := known[leader.tried : leader.tried + _AT_ONCE]:
                leader.tried += len(untried)
                if ends := [end for reply in untried if (end := self._imitated(leader.turn, reply))]:
                    self._meet(leader, *self.evaluation.ranked(ends, state.seat)[0])
            elif stopped or leader.searches == len(self._searches):
                return leader
            else:
                if self._meet(leader, *self._searches[leader.searches].ranked(leader.turn)[0]):
                    known.append(_reply(leader))
                    leader.tried += 1
                leader.searches += 1
                searches += 1
            heappush(waiting, leader)

    def _meet(self, exchange: Exchange, harm: float, end: Line) -> bool:
        """Whether this reply is the most harmful yet."""
        if harm <= exchange.harm:
            return False
        # The mover's own view of the same end corrects the rival's a little.
        own = self.evaluation.opinion(end.state, 1 - exchange.turn.state.seat)
        exchange.harm, exchange.end = harm, end
        exchange.loss = (1 - self.first_glance) * (harm - own) / 2 - self.first_glance * exchange.glance
        return True

    def _imitated(self, line: Line, reply: list[Move]) -> Line | None:
        """As much of the reply as is possible after this other turn."""
        take = next(move for move in reply if move.startswith("take"))
        if line.state.offer[argument(take)] is not None:
            return None
        if line.kind == "recruit":
            line = line.then(line.options[-1])
        line = self._searches[0].follow(line, reply)
        return line.then("end") if line.kind == "turn" else None


def _reply(exchange: Exchange) -> list[Move]:
    """Without its `end`, and with a `done` wherever another turn may leave more to recall or to move."""
    seat = exchange.turn.state.seat
    moves = [move for by, move in exchange.end.moves[len(exchange.turn.moves) : -1] if by == seat]
    take = next(index for index, move in enumerate(moves) if move.startswith("take"))
    return [*moves[:take], "done", *moves[take:], "done"]
