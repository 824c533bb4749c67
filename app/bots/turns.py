"""Whole turns worth judging. The guide drafts many, and only the best are played on the engine."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from app.bots.answers import answered
from app.bots.evaluation import Evaluation, Ranked
from app.bots.line import Line
from app.bots.moving import moved
from app.bots.placing import Placings
from app.engine import Move
from app.engine.cards import CARDS
from app.engine.notation import argument

# The guide's estimate, where the draft starts, and its moves from there.
Draft: TypeAlias = tuple[float, Line, list[Move]]


class Width(NamedTuple):
    drafts: int  # the best of a card's drafts that are played
    outcomes: int  # of its special action, each of which gets its best draft played too
    beam: int
    starts: int  # placements after which the beam is run again
    every_recall: bool


NARROW = Width(drafts=6, outcomes=8, beam=2, starts=0, every_recall=False)
MIDDLING = Width(drafts=30, outcomes=14, beam=5, starts=0, every_recall=False)
WIDE = Width(drafts=250, outcomes=60, beam=24, starts=2, every_recall=True)


class Turns:
    def __init__(self, evaluation: Evaluation, width: Width) -> None:
        self.evaluation, self.worth, self.width = evaluation, evaluation.worth, width

    def ranked(self, line: Line) -> Ranked:
        """Ways to finish the turn from any of its decisions, the judge's favourite first."""
        distinct: dict[object, Line] = {}
        for turn in self._finish(line):
            distinct.setdefault(_position(turn), turn)
        return self.evaluation.ranked(list(distinct.values()), line.state.seat)

    def follow(self, line: Line, moves: Iterable[Move]) -> Line:
        """Make those of the moves that the others' answers leave possible."""
        for move in moves:
            line = answered(line, self.worth)
            if move in line.options:
                line = line.then(move)
        return answered(line, self.worth)

    def _finish(self, line: Line) -> list[Line]:
        if line.state.card:
            return self._use_card(line)
        courts = self._recruited(line)
        return [
            turn
            for take in courts[0].options
            for court in self._worth_trying(courts, CARDS[argument(take)].number)
            for turn in self._use_card(court.then(take))
        ]

    def _recruited(self, line: Line) -> list[Line]:
        """With all that the Province gives, and then with one more of the cheapest recalls each."""
        seat = line.state.seat
        if line.kind == "recruit":
            line = line.then(line.options[-1])
        courts = []
        while line.kind == "recall":
            courts.append(line.then("done"))
            line = max(map(line.then, line.options[:-1]), key=lambda after: self.worth(after.state, seat))
        return [*courts, line]

    def _worth_trying(self, courts: list[Line], number: int) -> list[Line]:
        if self.width.every_recall or len(courts) == 1:
            return courts
        state = courts[0].state
        best = max(range(len(courts)), key=lambda recalls: self.worth(courts[recalls].state, state.seat))
        enough = min(max(best, number - state.court[state.seat]), len(courts) - 1)
        return [courts[recalls] for recalls in sorted({best, enough})]

    def _use_card(self, line: Line) -> list[Line]:
        seat, width = line.state.seat, self.width
        if line.kind != "turn":
            return self._played([self._then_place(outcome) for outcome in self._outcomes(line)])
        plans = [self._then_place(line)]
        if line.state.special:
            begun = line.then("special")
            for outcome in self._outcomes(begun):
                plans.append(self._then_place(outcome))
                if outcome.state.king != line.state.king or outcome.scored(since=line):
                    special = [move for by, move in outcome.moves[len(line.moves) :] if by == seat]
                    plans.append(self._place_first(line, outcome, special))
            if begun.kind == "move" and width.starts:
                for placing in plans[0].placings.best(width.starts):
                    outcomes = self._outcomes(line.then(*placing.moves, "special")) if placing.moves else []
                    plans += map(self._then_place, outcomes)
        return self._played(plans)

    def _outcomes(self, line: Line) -> list[Line]:
        """The best ways through a special action that has begun."""
        seat = line.state.seat
        lines = self._through(line)
        return sorted(lines, key=lambda after: -self.worth(after.state, seat))[: self.width.outcomes]

    def _through(self, line: Line) -> list[Line]:
        line = answered(line, self.worth)
        if line.kind == "turn":
            return [line]
        if line.kind in ("recruit", "recall"):
            return self._recruited(line)
        if line.kind == "move":
            return [answered(after, self.worth) for after in moved(self.evaluation, line, self.width.beam)]
        steps = [line.then(move) for move in line.options]
        if line.kind == "remove":  # one choice for each owner, which would multiply
            seat = line.state.seat
            steps.sort(key=lambda after: -self.worth(after.state, seat))
            del steps[2 if self.width.beam > 2 else 1 :]
        return [outcome for step in steps for outcome in self._through(step)]

    def _then_place(self, line: Line) -> "_Plan":
        state = line.state
        placings = Placings(self.evaluation, line, state.placements, state)
        return _Plan(self.worth(state, state.seat), line, placings, [])

    def _place_first(self, line: Line, outcome: Line, special: list[Move]) -> "_Plan":
        """Place with an eye to where the King will stand, and to what will be scored."""
        scored = outcome.scored(since=line)
        placings = Placings(self.evaluation, line, line.state.placements, outcome.state, scored)
        return _Plan(self.worth(outcome.state, line.state.seat), line, placings, special)

    def _played(self, plans: list["_Plan"]) -> list[Line]:
        """The best drafts, and for variety each plan's best and the best plan's for each number placed."""
        width = self.width
        leads = sorted(
            ((plan.draft(*plan.placings.best(1)[0]), plan) for plan in plans), key=lambda x: -x[0][0]
        )
        drafts = [
            plan.draft(*placing)
            for _, plan in leads[: width.drafts]
            for placing in plan.placings.best(width.drafts)
        ]
        drafts = sorted(drafts, key=itemgetter(0), reverse=True)[: width.drafts]
        drafts += [draft for draft, _ in leads[: width.outcomes]]
        for _, plan in leads[: 1 + width.starts]:
            drafts += [plan.draft(*placing) for placing in plan.placings.best_by_size()[-3 - width.starts :]]
        distinct = {(id(line), *moves): (line, moves) for _, line, moves in drafts}
        return [self._ended(line, moves) for line, moves in distinct.values()]

    def _ended(self, line: Line, moves: list[Move]) -> Line:
        if "special" not in moves:
            return line.then(*moves, "end")
        choice = moves.index("special") + 1
        return self.follow(line.then(*moves[:choice]), moves[choice:]).then("end")


class _Plan(NamedTuple):
    """A turn that is settled but for its placements, which come between `line` and `rest`."""

    worth: float
    line: Line
    placings: Placings
    rest: list[Move]

    def draft(self, gain: float, moves: list[Move]) -> Draft:
        return self.worth + gain, self.line, moves + self.rest


def _position(line: Line) -> object:
    state = line.state
    pieces = (*state.board.values(), state.king, state.grandes, *state.tiles.values(), *state.court)
    return (*pieces, *state.scores, *state.hands, state.vetoes, *state.offer.values())
