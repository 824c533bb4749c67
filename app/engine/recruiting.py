"""Bringing Caballeros to the Court: from the Province, then from the regions."""

from dataclasses import dataclass
from typing import Any

from app.engine.board import COURT, OTHER_REGIONS, PROVINCE
from app.engine.notation import Move, Seat, argument, moves, number_in
from app.engine.state import Asked, State, Step


@dataclass(slots=True)
class Recruit(Step):
    kind = "recruit"
    number: int

    def ask(self, state: State) -> Asked | None:
        if most := min(self.number, state.province[state.seat]):
            return {state.seat: moves("recruit", range(most + 1))}
        state.steps.append(Recall(self.number))
        return None

    def play(self, state: State, by: Seat, move: Move) -> None:
        count = number_in(move)
        state.carry(by, PROVINCE, COURT, count)
        state.events.append({"type": "recruit", "seat": by, "count": count})
        if not state.province[by]:
            state.steps.append(Recall(self.number - count))


@dataclass(slots=True)
class Recall(Step):
    """Makes up what an empty Province could not give."""

    kind = "recall"
    left: int

    def ask(self, state: State) -> Asked | None:
        if not self.left:
            return None
        regions = tuple(r for r in OTHER_REGIONS[state.king] if state.board[r][state.seat])
        return {state.seat: (*moves("recall", regions), "done")} if regions else None

    def play(self, state: State, by: Seat, move: Move) -> None:
        if move != "done":
            region = argument(move)
            state.carry(by, region, COURT)
            state.events.append({"type": "recall", "seat": by, "from": region})
            state.steps.append(Recall(self.left - 1))

    def details(self, state: State) -> dict[str, Any]:
        return {"left": self.left}
