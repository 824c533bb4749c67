"""What a position is worth: the final margin that the nets expect, over the average rival."""

from collections.abc import Sequence
from functools import cache
from math import fsum
from operator import getitem, itemgetter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.bots.features import Describer, Site, timing
from app.bots.line import Line, margin, turns_after
from app.bots.net import Net, Nets, as_rows, scaled
from app.engine import Owner, Seat, State
from app.engine.state import Counts, replaced

Ranked: TypeAlias = list[tuple[float, Line]]  # with their values, the best first

REACH = 5  # the most Caballeros that are placed, or moved together
_IN_COURT = 0.5  # points, roughly: the judge has the last word on how many to keep back
_BARRED = -1e6


class Prospect(dict[Counts, float]):
    """The guide's value of one site at one time of the match, for any counts, worked out on demand."""

    def __init__(self, net: Net, site: Site, when: bytes) -> None:
        self.net, self.site, self.when = net, site, scaled(as_rows([when]))
        self._ladders: dict[tuple[Owner, Counts], list[float]] = {}
        self._changes: dict[Counts, NDArray[np.float64]] = {}

    def __missing__(self, counts: Counts) -> float:
        self[counts] = value = self.ladder(self.site.seat, counts)[counts[self.site.seat]]
        return value

    def ladder(self, owner: Owner, counts: Counts) -> list[float]:
        """The value by the owner's count, the others' staying as they are."""
        others = replaced(counts, owner, 0)
        if (ladder := self._ladders.get((owner, others))) is None:
            site = self.site
            rungs = [replaced(counts, owner, count) for count in range(max(others) + REACH + 1)]
            learned = self.net.place_points(as_rows([site[rung] for rung in rungs]), self.when).tolist()
            ladder = [points + site.pays[rung] for points, rung in zip(learned, rungs, strict=True)]
            ladder += ladder[-1:] * 30  # a greater lead than that adds nothing
            self._ladders[owner, others] = ladder
        return ladder

    def placing(self, counts: Counts, *, scored: bool) -> list[float]:
        """The value with 0 to 5 more of the seat's own, and what they earn if the place is then scored."""
        site = self.site
        own = counts[site.seat]
        values = self.ladder(site.seat, counts)[own : own + REACH + 1]
        if scored:
            for more in range(REACH + 1):
                site[rung := replaced(counts, site.seat, own + more)]
                values[more] += site.pays[rung]
        return values

    def changes(self, counts: Counts) -> NDArray[np.float64]:
        """By owner, the gain from 5 fewer to 5 more."""
        if (changes := self._changes.get(counts)) is None:
            rows = []
            for owner, count in enumerate(counts):
                ladder = [_BARRED] * REACH + self.ladder(owner, counts)
                rows.append(ladder[count : count + 2 * REACH + 1])
            values = np.array(rows)
            changes = self._changes[counts] = values - values[:, REACH, None]
        return changes


class Evaluation:
    """Both nets with their caches, which grow with use: make one for a decision and let it go."""

    def __init__(self, nets: Nets, describer: Describer | None = None) -> None:
        self.nets = nets
        self.describer = describer or Describer()
        self.positions = 0  # looked at so far: the measure of a bot's effort
        self._prospects: dict[tuple[int, bytes], Prospect] = {}
        self._maps: dict[tuple[int, bytes], tuple[Prospect, ...]] = {}

    def judge(self, states: Sequence[State], seat: Seat) -> list[float]:
        """For positions between two turns or bids."""
        self.positions += len(states)
        rows = as_rows([self.describer.describe(state, seat) for state in states])
        learned = self.nets.judge.run(rows).points.tolist()
        return [
            margin(state.scores, seat) if state.over else self.standing(state, seat) + points
            for state, points in zip(states, learned, strict=True)
        ]

    def opinion(self, state: State, seat: Seat) -> float:
        return self.judge([state], seat)[0]

    def expected_points(self, state: State) -> list[float]:
        """By seat, at the end, counted from the average. Each seat's view corrects the others' a little."""
        margins = [self.opinion(state, seat) for seat in range(state.players)]
        return [ahead * (state.players - 1) / state.players for ahead in margins]

    def ranked(self, lines: list[Line], seat: Seat) -> Ranked:
        values = self.judge([line.state for line in lines], seat)
        return sorted(zip(values, lines, strict=True), key=itemgetter(0), reverse=True)

    def ranked_bids(self, line: Line) -> Ranked:
        return self.ranked([line.then(bid) for bid in line.options], line.seat)

    def standing(self, state: State, seat: Seat) -> float:
        """The margin after one more scoring of a described position. The nets learn what comes on top."""
        sites = self.describer.sites(state, seat)
        pays = [site.pays[counts] for site, counts in zip(sites, state.board.values(), strict=True)]
        return margin(state.scores, seat) + fsum(pays)

    def worth(self, state: State, seat: Seat) -> float:
        """The guide's quick estimate, at any point of a turn. Only its differences mean anything."""
        if state.over:
            return margin(state.scores, seat)
        places = fsum(map(getitem, self.prospects(state, seat), state.board.values()))
        return margin(state.scores, seat) + places + court_price(state) * margin(state.court, seat)

    def prospects(self, state: State, seat: Seat) -> tuple[Prospect, ...]:
        """By place, as they will be once the turn in progress is over."""
        self.positions += 1
        sites = self.describer.sites(state, seat)
        left = len(turns_after(state, state.seat)) if state.seat >= 0 else state.players
        when = _after_turn(state.players, state.options.rounds, state.round, left)
        if (prospects := self._maps.get((id(sites), when))) is None:
            prospects = self._maps[id(sites), when] = tuple([self._prospect(site, when) for site in sites])
        return prospects

    def _prospect(self, site: Site, when: bytes) -> Prospect:
        if (prospect := self._prospects.get((id(site), when))) is None:
            prospect = self._prospects[id(site), when] = Prospect(self.nets.guide, site, when)
        return prospect


def court_price(state: State) -> float:
    return _IN_COURT if state.round < 9 else 0


@cache
def _after_turn(players: int, rounds: int, number: int, turns_left: int) -> bytes:
    if turns_left or number % 3 == 0:
        return timing(players, rounds, number, turns_left)
    return timing(players, rounds, number + 1, players)
