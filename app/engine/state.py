"""A position, and the steps that are still to come."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, TypeAlias, TypeVar

from app.engine.board import COURT, PLACES, PROVINCE, REGIONS, TABLES, TILES, Place, Region, Table
from app.engine.notation import DUMMY, Actor, Move, Owner, Seat
from app.engine.options import Options

Counts: TypeAlias = tuple[int, ...]  # by owner
Asked: TypeAlias = dict[Actor, Sequence[Move]]
Event: TypeAlias = dict[str, Any]

CABALLEROS = 30
POWER_CARDS = tuple(range(1, 14))

_SEATS = (0, 1, 2, 3, 4)
_T = TypeVar("_T")


class Step:
    """One small piece of the rules. A step is never changed, so copies of a state share it."""

    __slots__ = ()
    kind: ClassVar[str] = ""
    # Whether, as a special action, it asks the Veto holders itself, later than straight after `special`.
    asks_veto: ClassVar[bool] = False

    def ask(self, state: State) -> Asked | None:
        """Say who has to decide what, or do the step's work and return None."""
        raise NotImplementedError

    def play(self, state: State, by: Any, move: Move) -> None:
        """Carry out one of the options that `ask` gave."""
        raise NotImplementedError

    def details(self, state: State) -> dict[str, Any]:
        """What everyone may know about the open question."""
        return {}


class State:
    """Flat, so that `copy` is cheap: whatever sits inside a list or dict here is immutable."""

    __slots__ = (
        "asked", "board", "card", "court", "decks", "discs", "dummy_power", "dummy_regions", "events",
        "grandes", "hands", "has_dummy", "king", "offer", "options", "order", "placed", "placements",
        "played", "players", "power", "province", "round", "scores", "seat", "special", "start", "step",
        "steps", "tables", "tiles", "vetoes",
    )  # fmt: skip

    def __init__(self, options: Options) -> None:
        players = options.players
        owners = 3 if players == 2 else players
        self.options = options
        self.players = players
        self.has_dummy = players == 2
        self.round = 0
        self.king: Region = ""
        self.start: Seat = -1
        self.grandes: tuple[Region, ...] = ()
        self.board: dict[Place, Counts] = dict.fromkeys(PLACES, (0,) * owners)
        self.court = [0] * players
        self.province = [CABALLEROS] * owners  # the dummy's is its supply
        self.scores = [0] * players
        self.lay_tiles(dict.fromkeys(TILES))

        self.decks: tuple[tuple[str, ...], ...] = ()
        self.offer: dict[str, Owner | None] = {}  # by rising number; who took each card
        self.hands = [POWER_CARDS] * players
        self.played: list[tuple[int, ...]] = [()] * owners
        self.power: tuple[int | None, ...] = (None,) * owners
        self.order: tuple[Owner, ...] = ()
        self.vetoes: tuple[tuple[int, ...], ...] = ((),) * players  # the last round of each, oldest first
        self.discs: tuple[Region | None, ...] = (None,) * players
        self.dummy_regions = REGIONS
        self.dummy_power = POWER_CARDS

        # The turn in progress; `seat` is -1 between turns.
        self.seat: Seat = -1
        self.card: str | None = None
        self.placements = 0
        self.placed = False
        self.special = False

        self.steps: list[Step] = []  # the next one last
        self.step: Step | None = None  # the one that is asking; None once the match is over
        self.asked: Asked = {}
        self.events: list[Event] = []  # since whoever reads them last emptied the list

    def copy(self) -> State:
        new = State.__new__(State)
        new.options, new.players, new.has_dummy = self.options, self.players, self.has_dummy
        new.round, new.king, new.start = self.round, self.king, self.start
        new.grandes, new.tiles, new.tables = self.grandes, self.tiles, self.tables
        new.board, new.court, new.province = self.board.copy(), self.court[:], self.province[:]
        new.scores, new.hands, new.played = self.scores[:], self.hands[:], self.played[:]
        new.decks, new.offer, new.power = self.decks, self.offer.copy(), self.power
        new.order, new.vetoes, new.discs = self.order, self.vetoes, self.discs
        new.dummy_regions, new.dummy_power = self.dummy_regions, self.dummy_power
        new.seat, new.card, new.special = self.seat, self.card, self.special
        new.placements, new.placed = self.placements, self.placed
        new.steps, new.step, new.asked, new.events = self.steps[:], self.step, self.asked, []
        return new

    @property
    def over(self) -> bool:
        return self.step is None

    @property
    def leaders(self) -> list[Seat]:
        best = max(self.scores)
        return [seat for seat, score in enumerate(self.scores) if score == best]

    def is_dummy(self, owner: Owner) -> bool:
        return self.has_dummy and owner == DUMMY

    def clockwise(self, first: Seat) -> tuple[Seat, ...]:
        return _SEATS[first : self.players] + _SEATS[:first]

    def opponents(self) -> tuple[Seat, ...]:
        """Of the acting seat, clockwise from it."""
        return self.clockwise(self.seat)[1:]

    def lay_tiles(self, tiles: dict[str, Place | None]) -> None:
        """`tiles` and `tables` are replaced, never changed."""
        covered = {place: TILES[tile] for tile, place in tiles.items()}
        ranks = self.options.paid_ranks
        self.tiles = tiles
        self.tables: dict[Place, Table] = {p: covered.get(p, table)[:ranks] for p, table in TABLES.items()}

    def add(self, owner: Owner, where: str, count: int) -> None:
        """Half of a `carry`."""
        if where == COURT:
            self.court[owner] += count
        elif where == PROVINCE:
            self.province[owner] += count
        else:
            counts = list(self.board[where])
            counts[owner] += count
            self.board[where] = tuple(counts)

    def carry(self, owner: Owner, source: str, target: str, count: int = 1) -> None:
        """Move Caballeros between places, the Court and the Province."""
        self.add(owner, source, -count)
        self.add(owner, target, count)

    def shift(self, owner: Owner, source: str, target: str, count: int, cause: str) -> None:
        """Carry Caballeros because a rule says so, and announce it."""
        if count:
            self.carry(owner, source, target, count)
            self.events.append(
                {
                    "type": "shift",
                    "owner": owner,
                    "from": source,
                    "to": target,
                    "count": count,
                    "cause": cause,
                }
            )


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def without(items: tuple[_T, ...], item: _T) -> tuple[_T, ...]:
    """Less one copy of the item."""
    rest = list(items)
    rest.remove(item)
    return tuple(rest)
