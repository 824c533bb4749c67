"""Playing the rest of a round out in the mind, everyone doing its best."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from app.bots.answers import answered
from app.bots.evaluation import Evaluation, Ranked
from app.bots.line import Line, turns_after
from app.bots.replies import Replies
from app.bots.turns import Turns, Width
from app.engine import Actor, Move, State
from app.engine.actions.removing import CourtsLose
from app.engine.cards import CARDS, KINGS_CARD, RECRUITS
from app.engine.notation import number_in

_MOST_PLACED = CARDS[KINGS_CARD].number
_MIDDLE_POWER = 7


class Look(NamedTuple):
    """How hard the imagined players think."""

    width: Width
    replies: int = 1  # with two players, those that the first to move searches before choosing a turn
    bids: int = 1  # that each plays out before choosing one


class Lookahead:
    def __init__(self, evaluation: Evaluation, look: Look) -> None:
        self.evaluation, self.look = evaluation, look
        self.turns = Turns(evaluation, look.width)
        self._replies = Replies(evaluation, [look.width])
        self._rounds: dict[Hashable, list[tuple[Actor, Move]]] = {}

    def round_end(self, line: Line) -> Line:
        """From any decision of a round to the end of its last turn."""
        if line.kind == "power":
            bids = varied_bids(self.evaluation.ranked_bids(line))[: self.look.bids]
            return self._best([self.after_bid(bid) for _, bid in bids], line)
        if line.state.seat < 0:
            return line
        line = answered(line, self.evaluation.worth)
        turns = self.turns.ranked(line)
        if line.state.has_dummy and turns_after(line.state, line.state.seat):
            return self._replies.best(turns, lambda searches: searches >= self.look.replies).end
        return self.round_end(turns[0][1])

    def after_bid(self, line: Line) -> Line:
        """The same, but bids that give the same order and as many to place share one search."""
        if line.kind == "power":
            return self.round_end(line)
        key = _what_bids_decide(line.state)
        if key in self._rounds and (end := _repeated(line, self._rounds[key])):
            return end
        end = self.round_end(line)
        self._rounds[key] = list(end.moves[len(line.moves) :])
        return end

    def _best(self, ends: list[Line], choice: Line) -> Line:
        return ends[0] if len(ends) == 1 else self.evaluation.ranked(ends, choice.seat)[0][1]


def varied_turns(ranked: Ranked) -> Ranked:
    return _varied(ranked, lambda state: (state.king, *state.offer.values(), *state.scores), 0.6)


def varied_bids(ranked: Ranked) -> Ranked:
    return _varied(ranked, lambda state: state.order, 1.0)


def _varied(ranked: Ranked, kind: Callable[[State], Hashable], handicap: float) -> Ranked:
    """Reordered so that the best of each kind come before the many that are much like the favourite."""
    met: Counter[Hashable] = Counter()

    def promise(entry: tuple[float, Line]) -> float:
        alike = kind(entry[1].state)
        met[alike] += 1
        return float(entry[0] - handicap * met[alike] ** 0.5)

    return sorted(ranked, key=promise, reverse=True)


def _what_bids_decide(state: State) -> Hashable:
    """The order, and how many each can place: from its Province, with recalls, and if it loses its Court."""
    raided = any(isinstance(CARDS[card].action, CourtsLose) for card in state.offer)
    ready = []
    for seat, court in enumerate(state.court):
        recruits = RECRUITS[state.power[seat] or 0]
        counts = (court + min(recruits, state.province[seat]), court + recruits, recruits * raided)
        ready += [min(count, _MOST_PLACED) for count in counts]
    return state.order, *ready


def _repeated(line: Line, moves: list[tuple[Actor, Move]]) -> Line | None:
    """The same turns after other bids, which may recruit more or fewer. None if they no longer fit."""
    for by, move in moves:
        if line.kind == "recruit":
            line = line.then(line.options[-1])
        if line.kind == "recall" and not move.startswith(("recruit", "recall", "done")):
            line = line.then("done")
        if line.kind == "retrieve" and move.startswith("retrieve"):
            # It was wanted for its speed or for its recruits, and this bid may be a better one of its kind.
            line = line.then(line.options[-1 if number_in(move) > _MIDDLE_POWER else 0])
        elif line.state.seat >= 0 and by == line.seat and move in line.options:
            line = line.then(move)
        elif not move.startswith(("recruit", "done")):
            return None
    return line if line.state.seat < 0 else None
