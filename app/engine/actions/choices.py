"""Special actions that are one choice, which a Veto may stop before it takes effect."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.board import BORDERS, OTHER_PLACES, OTHER_REGIONS, PLACES, Region
from app.engine.discs import Discs, leave_by_discs
from app.engine.notation import Move, Seat, argument, moves
from app.engine.scoring import score
from app.engine.state import Asked, State, Step, replaced
from app.engine.veto import offer_veto


class Choice(Step):
    __slots__ = ()
    asks_veto = True

    def options(self, state: State) -> Sequence[Move]:
        raise NotImplementedError

    def perform(self, state: State, chosen: str) -> None:
        raise NotImplementedError

    def ask(self, state: State) -> Asked | None:
        options = self.options(state)
        return {state.seat: options} if options else None

    def play(self, state: State, by: Seat, move: Move) -> None:
        offer_veto(state, then=Perform(self, argument(move)), choice=move)


@dataclass(slots=True)
class Perform(Step):
    choice: Choice
    chosen: str

    def ask(self, state: State) -> None:
        self.choice.perform(state, self.chosen)


class ScoreChoice(Choice):
    kind = "score"

    def options(self, state: State) -> Sequence[Move]:
        return moves("score", PLACES)

    def perform(self, state: State, chosen: str) -> None:
        score(state, chosen)


class LayTile(Choice):
    kind = "tile"

    def options(self, state: State) -> Sequence[Move]:
        free = tuple(place for place in OTHER_PLACES[state.king] if place not in state.tiles.values())
        movable = [tile for tile, place in state.tiles.items() if place != state.king]
        return [move for tile in movable for move in moves(f"tile {tile}", free)]

    def perform(self, state: State, chosen: str) -> None:
        tile, place = chosen.split()
        state.lay_tiles(state.tiles | {tile: place})
        state.events.append({"type": "tile", "seat": state.seat, "tile": tile, "to": place})


@dataclass(slots=True)
class MoveKing(Choice):
    kind = "king"
    anywhere: bool

    def options(self, state: State) -> Sequence[Move]:
        return moves("king", (OTHER_REGIONS if self.anywhere else BORDERS)[state.king])

    def perform(self, state: State, chosen: str) -> None:
        state.king = chosen
        state.events.append({"type": "king", "seat": state.seat, "to": chosen})


class MoveGrande(Choice):
    kind = "grande"

    def options(self, state: State) -> Sequence[Move]:
        home = state.grandes[state.seat]
        if home == state.king:
            return ()
        return moves("grande", tuple(region for region in OTHER_REGIONS[state.king] if region != home))

    def perform(self, state: State, chosen: str) -> None:
        state.grandes = replaced(state.grandes, state.seat, chosen)
        state.events.append({"type": "grande", "seat": state.seat, "to": chosen})


class Evict(Choice):
    kind = "evict"

    def options(self, state: State) -> Sequence[Move]:
        opponents = state.opponents()
        held = (r for r in OTHER_REGIONS[state.king] if any(state.board[r][seat] for seat in opponents))
        return moves("evict", tuple(held))

    def perform(self, state: State, chosen: str) -> None:
        state.events.append({"type": "evict", "seat": state.seat, "region": chosen})
        state.steps.append(EvictionDiscs(chosen))


@dataclass(slots=True)
class EvictionDiscs(Discs):
    purpose = "eviction"
    region: Region

    def regions(self, state: State, seat: Seat) -> tuple[Region, ...]:
        return OTHER_REGIONS[self.region] if seat != state.seat and state.board[self.region][seat] else ()

    def resolve(self, state: State) -> None:
        leave_by_discs(state, self.region, "eviction")
