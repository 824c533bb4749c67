"""The secret disc: set in any order, shown together."""

from typing import Any, ClassVar

from app.engine.board import COURT, Place, Region
from app.engine.notation import Move, Seat, argument, moves
from app.engine.state import Asked, State, Step, replaced


class Discs(Step):
    __slots__ = ()
    kind = "disc"
    purpose: ClassVar[str]

    def regions(self, state: State, seat: Seat) -> tuple[Region, ...]:
        """What the seat may choose; nothing if it is not asked."""
        raise NotImplementedError

    def resolve(self, state: State) -> None:
        """Every disc is set: `show` them and act."""
        raise NotImplementedError

    def ask(self, state: State) -> Asked | None:
        asked: Asked = {
            seat: moves("disc", regions)
            for seat, disc in enumerate(state.discs)
            if disc is None and (regions := self.regions(state, seat))
        }
        if not asked:
            self.resolve(state)
        return asked

    def play(self, state: State, by: Seat, move: Move) -> None:
        state.discs = replaced(state.discs, by, argument(move))
        state.events.append({"type": "disc", "seat": by})
        state.steps.append(self)

    def details(self, state: State) -> dict[str, Any]:
        return {"purpose": self.purpose}


def show(state: State) -> dict[Seat, Region]:
    chosen = {seat: region for seat, region in enumerate(state.discs) if region}
    if chosen:
        state.events.append({"type": "discs", "regions": state.discs})
        state.discs = (None,) * state.players
    return chosen


def leave_by_discs(state: State, place: Place, cause: str) -> None:
    """Each seat's Caballeros go where its disc points, or to its Court if that is the King's region."""
    for seat, region in show(state).items():
        state.shift(seat, place, COURT if region == state.king else region, state.board[place][seat], cause)
