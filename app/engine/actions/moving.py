"""Stack 1: moving and placing Caballeros one at a time."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from app.engine.board import COURT, OTHER_PLACES, OTHER_REGIONS, Region
from app.engine.notation import OWNER_NAMES, Move, Seat, moves, owner_named
from app.engine.state import CABALLEROS, Asked, State, Step
from app.engine.veto import Carried, offer_veto

ANY_NUMBER = CABALLEROS


@dataclass(slots=True)
class MoveCaballeros(Step):
    """Each number is what is still allowed. On a card that may move or place, the first step decides."""

    kind = "move"
    asks_veto = True
    own: int = 0
    foreign: int = 0
    total: int = 0
    placements: int = 0
    one_region: bool = False
    done: tuple[Carried, ...] = ()

    def sources(self, state: State) -> tuple[Region, ...]:
        if not self.total:
            return ()
        return (self.done[0].source,) if self.one_region and self.done else OTHER_REGIONS[state.king]

    def ask(self, state: State) -> Asked | None:
        seat, king = state.seat, state.king
        options: list[Move] = []
        if self.placements and state.court[seat]:
            options += moves("place", OTHER_PLACES[king])
        if sources := self.sources(state):
            for owner, name in enumerate(OWNER_NAMES[state.players]):
                if self.own if owner == seat else self.foreign:
                    for source in sources:
                        if state.board[source][owner]:
                            options += _moves_from(name, source, king)
        if not options:
            offer_veto(state, steps=self.done)
            return None
        options.append("done")
        return {seat: options}

    def play(self, state: State, by: Seat, move: Move) -> None:
        match move.split():
            case ["move", name, source, target]:
                owner = owner_named(name)
                own, foreign = self.own - (owner == by), self.foreign - (owner != by)
                left = (own, foreign, self.total - 1, 0)
                state.events.append(
                    {"type": "move", "seat": by, "owner": owner, "from": source, "to": target}
                )
            case ["place", target]:
                owner, source = by, COURT
                left = (0, 0, 0, self.placements - 1)
                state.events.append({"type": "place", "seat": by, "to": target})
            case _:
                offer_veto(state, steps=self.done)
                return
        state.carry(owner, source, target)
        done = (*self.done, Carried(move, owner, source, target))
        state.steps.append(MoveCaballeros(*left, self.one_region, done))

    def details(self, state: State) -> dict[str, Any]:
        if self.placements and state.court[state.seat]:
            return {"left": self.placements}
        if self.own and self.foreign and self.own + self.foreign == self.total:
            return {"own": self.own, "foreign": self.foreign}
        return {} if self.total + len(self.done) == ANY_NUMBER else {"left": self.total}


@cache
def _moves_from(owner: str, source: Region, king: Region) -> tuple[Move, ...]:
    return tuple(f"move {owner} {source} {target}" for target in OTHER_PLACES[king] if target != source)
