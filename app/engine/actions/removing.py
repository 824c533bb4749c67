"""Stack 2: sending Caballeros back to the Province."""

from dataclasses import dataclass
from typing import Any

from app.engine.board import COURT, OTHER_REGIONS, PROVINCE, Region
from app.engine.discs import Discs, show
from app.engine.notation import DUMMY, OWNER_NAMES, Move, Owner, Seat, moves
from app.engine.state import Asked, State, Step
from app.engine.veto import Carried, offer_veto


def _held(state: State, owner: Owner, at_least: int = 1) -> tuple[Region, ...]:
    return tuple([region for region in OTHER_REGIONS[state.king] if state.board[region][owner] >= at_least])


def _removals(state: State, owner: Owner, sources: tuple[str, ...]) -> tuple[Move, ...]:
    return moves(f"remove {OWNER_NAMES[state.players][owner]}", sources)


def _remove(state: State, by: Seat, owner: Owner, move: Move) -> Carried:
    source = move.split()[2]
    state.carry(owner, source, PROVINCE)
    state.events.append({"type": "move", "seat": by, "owner": owner, "from": source, "to": PROVINCE})
    return Carried(move, owner, source, PROVINCE)


@dataclass(slots=True)
class CourtsLose(Step):
    count: int

    def ask(self, state: State) -> None:
        for seat in state.opponents():
            state.shift(seat, COURT, PROVINCE, min(self.count, state.court[seat]), "court")


@dataclass(slots=True)
class Withdrawal(Step):
    count: int

    def ask(self, state: State) -> None:
        state.steps += [Withdraw(seat, self.count) for seat in reversed(state.opponents())]


@dataclass(slots=True)
class Withdraw(Step):
    kind = "withdraw"
    seat: Seat
    left: int

    def ask(self, state: State) -> Asked | None:
        sources = _held(state, self.seat) + ((COURT,) if state.court[self.seat] else ())
        return {self.seat: _removals(state, self.seat, sources)} if sources else None

    def play(self, state: State, by: Seat, move: Move) -> None:
        _remove(state, by, by, move)
        if self.left > 1:
            state.steps.append(Withdraw(by, self.left - 1))

    def details(self, state: State) -> dict[str, Any]:
        return {"left": self.left}


class RemoveOneEach(Step):
    asks_veto = True

    def ask(self, state: State) -> None:
        state.steps.append(RemoveOne(state.opponents() + ((DUMMY,) if state.has_dummy else ()), ()))


@dataclass(slots=True)
class RemoveOne(Step):
    kind = "remove"
    owners: tuple[Owner, ...]  # still to lose one, the next first
    done: tuple[Carried, ...]

    def ask(self, state: State) -> Asked | None:
        if not self.owners:
            offer_veto(state, steps=self.done)
        elif sources := _held(state, self.owners[0]):
            return {state.seat: _removals(state, self.owners[0], sources)}
        else:
            state.steps.append(RemoveOne(self.owners[1:], self.done))
        return None

    def play(self, state: State, by: Seat, move: Move) -> None:
        removed = _remove(state, by, self.owners[0], move)
        state.steps.append(RemoveOne(self.owners[1:], (*self.done, removed)))

    def details(self, state: State) -> dict[str, Any]:
        return {"owner": self.owners[0]}


@dataclass(slots=True)
class LoseByDisc(Discs):
    """Each opponent picks the region where it loses `count` Caballeros, or all that it has there."""

    count: int | None

    def regions(self, state: State, seat: Seat) -> tuple[Region, ...]:
        return () if seat == state.seat else _held(state, seat, self.count or 1) or _held(state, seat)

    def resolve(self, state: State) -> None:
        for seat, region in show(state).items():
            there = state.board[region][seat]
            state.shift(seat, region, PROVINCE, min(self.count or there, there), "disc")

    def details(self, state: State) -> dict[str, Any]:
        return {"purpose": f"lose_{self.count or 'all'}"}
