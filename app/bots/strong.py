"""`strong`: the judge ranks its choices, and the best are sifted by playing the round out."""

from collections.abc import Callable
from math import exp, inf
from operator import itemgetter
from random import Random
from statistics import fmean
from time import monotonic
from typing import NamedTuple

from app.bots.answers import ANSWERS, answered
from app.bots.discs import set_disc
from app.bots.evaluation import Evaluation, Ranked
from app.bots.line import Line, turns_after
from app.bots.lookahead import Look, Lookahead, varied_bids, varied_turns
from app.bots.net import Nets, packaged_nets
from app.bots.replies import Replies
from app.bots.turns import MIDDLING, NARROW, WIDE, Turns
from app.engine import Seat, State


class Sieve(NamedTuple):
    keep: int
    within: float  # points of the best so far
    look: Look


class Effort(NamedTuple):
    positions: int  # for one decision; what has been begun is finished
    bid: tuple[Sieve, ...]
    first_glance: float  # how much the judge's own opinion still counts beside the round played out


DUEL = Effort(
    positions=16_000,
    bid=(
        Sieve(13, 7, Look(NARROW, replies=4, bids=6)),
        Sieve(5, 2.5, Look(MIDDLING, replies=10, bids=5)),
    ),
    first_glance=0.15,
)
# With more rivals a round can go many ways, so one playing of it says less.
TABLE = Effort(positions=5000, bid=(Sieve(8, 4, Look(NARROW)),), first_glance=0.45)
_TABLE_TURN = (Sieve(16, 4, Look(NARROW)), Sieve(4, 1.5, Look(MIDDLING)))


class Strong:
    """Thinks about one decision of one seat."""

    def __init__(
        self, state: State, seat: Seat, seconds: float | None = None, nets: Nets | None = None
    ) -> None:
        self.start, self.seat = Line(state), seat
        self.deadline = inf if seconds is None else monotonic() + seconds
        self.effort = DUEL if state.has_dummy else TABLE
        self.evaluation = Evaluation(nets or packaged_nets("duel" if state.has_dummy else "table"))

    def decide(self, rng: Random) -> Line:
        start, evaluation = self.start, self.evaluation
        if start.kind == "disc":
            # The judge knows only positions between turns, as those after a general scoring are.
            worth = evaluation.worth if start.state.card else evaluation.opinion
            return set_disc(start.state, self.seat, worth, rng, rehearsals=40)
        if start.kind in ANSWERS:
            return self._answer()
        if start.kind == "power":
            return self._sift(
                varied_bids(evaluation.ranked_bids(start)), self.effort.bid, Lookahead.after_bid
            )
        return self.turn()

    def turn(self) -> Line:
        turns = Turns(self.evaluation, WIDE).ranked(self.start)
        if not turns_after(self.start.state, self.seat):
            return max((turn for _, turn in turns[:40]), key=self.prospect)
        if self.start.state.has_dummy:
            replies = Replies(self.evaluation, (MIDDLING, WIDE), self.effort.first_glance)
            return replies.best(turns, lambda _: self._spent()).turn
        return self._sift(varied_turns(turns), _TABLE_TURN, Lookahead.round_end)

    def weigh(self, line: Line, end: Line) -> float:
        """A choice, given the end of the round that it should lead to."""
        glance = self.effort.first_glance
        return glance * self.prospect(line) + (1 - glance) * self.prospect(end)

    def prospect(self, line: Line) -> float:
        """The expected lead over the rivals, of whom those that may win count most."""
        rivals = self.evaluation.expected_points(line.state)
        own, best = rivals.pop(self.seat), max(rivals)
        doubt = 4 + 2 * (9 - self.start.state.round)
        threats = [exp((points - best) / doubt) for points in rivals]
        return own - fmean(rivals, threats)

    def _sift(
        self, ranked: Ranked, sieves: tuple[Sieve, ...], play_out: Callable[[Lookahead, Line], Line]
    ) -> Line:
        for keep, within, look in sieves:
            lines = [line for value, line in ranked if value >= ranked[0][0] - within][:keep]
            lookahead, weighed = Lookahead(self.evaluation, look), []
            for line in lines:
                if len(lines) == 1 or self._spent():
                    break
                weighed.append((self.weigh(line, play_out(lookahead, line)), line))
            ranked = sorted(weighed, key=itemgetter(0), reverse=True) or ranked[:1]
        return ranked[0][1]

    def _answer(self) -> Line:
        """To a rival's special action: see what it then makes of its turn."""
        turns = Turns(self.evaluation, NARROW)
        answers = [answered(self.start.then(move), self.evaluation.worth) for move in self.start.options]
        return max(answers, key=lambda answer: self.prospect(turns.ranked(answer)[0][1]))

    def _spent(self) -> bool:
        return self.evaluation.positions >= self.effort.positions or monotonic() > self.deadline
