"""All the rooms of this process. A room in memory is a cache: loaded on demand, dropped when idle."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from app.engine import CHANCE, Options, Seat
from app.engine.record import Played
from app.rooms import errands, stored
from app.rooms.audience import GONE
from app.rooms.bot_seats import BotSeats
from app.rooms.match import Match
from app.rooms.orders import Order
from app.rooms.pool import Pool
from app.rooms.refusal import Refusal
from app.rooms.room import Room
from app.storage import keys, matches
from app.storage.admin import faults
from app.storage.database import Database, Unavailable
from app.storage.notices import announce
from app.storage.tables import now
from app.storage.writer import Also, Writer

_LISTED = 50
_GLANCES = 20_000


@dataclass(frozen=True, slots=True)
class Summary:
    """One line of a browser's list of matches."""

    id: str
    status: str
    seat: Seat
    names: list[str]
    scores: list[int]
    winners: list[Seat]
    last_move_at: int
    round: int = 0
    your_turn: bool = False


class Glance(NamedTuple):
    """What a list shows of a match that is on, when its log stands at `seq`."""

    seq: int
    scores: list[int]
    round: int
    asked: list[Seat]


class Hall:
    def __init__(self, database: Database, *, bot_workers: int | None = None) -> None:
        self.database = database
        self.writer = Writer(database)
        self.pool = Pool(bot_workers)
        self.bots = BotSeats(self.pool, shared=database.shared)
        self.rooms: dict[str, Room] = {}
        # A dropped room that anyone still holds is found again: two copies would not hear of each other.
        self.held: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._loading: dict[str, asyncio.Task[Room]] = {}
        self._glances: dict[str, Glance] = {}  # the least recently used first

    @property
    def connections(self) -> int:
        return sum(len(room.audience.viewers) for room in self.rooms.values())

    async def room(self, match_id: str) -> Room:
        if room := self.held.get(match_id):
            self.rooms[match_id], room.touched = room, time.monotonic()
            self.bots.hurry(room)
            return room
        if match_id not in self._loading:
            self._loading[match_id] = errands.start(self._load(match_id))
        return await asyncio.shield(self._loading[match_id])

    async def create(
        self,
        options: Options,
        *,
        hints: bool = False,
        dummy_colour: str | None = None,
        bots: Sequence[str] = (),
        moves: Sequence[Played] = (),
    ) -> str:
        """A new room. With `moves`, legal and short of the end, play goes on from the position after them."""
        if len(bots) > options.players:
            raise Refusal("too_many_bots")
        if dummy_colour and options.players != 2:
            raise Refusal("no_dummy")
        match = Match(stored.new_id(), options, hints=hints)
        entries = match.enter(None, f"dummy {dummy_colour}", "player") if dummy_colour else []
        for by, move in moves:
            entries += match.enter(None if by == CHANCE else by, move, "copied")
        for seat, level in enumerate(bots, options.players - len(bots)):
            entries += match.enter(seat, f"bot {level}", "player")
        await self.database.run(stored.store_new, match, entries, "play_on" if moves else "room")
        self._open(self._build(match), match, ours=True)
        return match.id

    async def delete(self, match_id: str, also: Sequence[Also] = ()) -> None:
        """The match and all its data. It need not replay."""

        def remove(connection: Connection) -> None:
            matches.remove(connection, match_id)
            for write in also:
                write(connection)
            announce(connection, self.database, "log", [match_id])

        await self.database.run(remove)
        self.forget(match_id)

    def forget(self, match_id: str) -> None:
        self.rooms.pop(match_id, None)
        if room := self.held.pop(match_id, None):
            room.audience.dismiss(GONE)

    async def matches_of(self, credential: str | None) -> list[Summary]:
        """Those waiting on this browser first, then the others that are on, then the latest."""
        held = (
            await self.database.run(matches.held_by, keys.digest(credential), _LISTED) if credential else []
        )
        summaries = []
        for row, names in held:
            summary = Summary(row.id, row.status, row.seat, names, row.scores, row.winners, row.last_move_at)
            if row.status == "playing":
                try:
                    _, scores, now_in, asked = await self._glance(row.id, row.seq)
                except Refusal:
                    continue
                summary = replace(summary, scores=scores, round=now_in, your_turn=row.seat in asked)
            summaries.append(summary)
        return sorted(summaries, key=lambda summary: not summary.your_turn)

    async def close(self) -> None:
        await errands.stop_all()
        self.pool.close()
        await self.writer.close()

    async def _glance(self, match_id: str, seq: int) -> Glance:
        """Kept, or each visit to the home page would replay every match that its browser left unfinished."""
        glance = self._glances.pop(match_id, None)
        if glance is None or glance.seq != seq:
            async with (await self.room(match_id)).settled(catch_up=self.database.shared) as match:
                asked = [seat for seat in match.prompts if seat not in match.seating.bots]
                glance = Glance(match.seq, match.state.scores[:], match.state.round, asked)
        self._glances[match_id] = glance
        if len(self._glances) > _GLANCES:
            del self._glances[next(iter(self._glances))]
        return glance

    async def _load(self, match_id: str) -> Room:
        try:
            match = await self.database.run(stored.load, match_id)
            room = self._build(match)
            if match.due(now()):  # before the room opens, so that a failure leaves it to the next visitor
                with suppress(_AlreadyDrawn):
                    await room.run(_order_what_is_due)
            return self._open(room, match, ours=False)
        except Refusal as refusal:
            if refusal.code == "match_broken":
                with suppress(Unavailable):
                    await self.database.run(faults.note, match_id)
            raise
        finally:
            del self._loading[match_id]

    def _build(self, match: Match) -> Room:
        return Room(match, self.database, self.writer, self.bots.wake)

    def _open(self, room: Room, match: Match, *, ours: bool) -> Room:
        room = self.rooms[room.id] = self.held.setdefault(room.id, room)
        if match.bot_due() is not None and not self.bots.is_busy(room):
            self.bots.wake(room, ours)
        return room


class _AlreadyDrawn(Exception):
    """By another process."""


def _order_what_is_due(match: Match) -> Order:
    entry = match.due(now())
    if entry is None:
        raise _AlreadyDrawn
    return Order(entry.actor, entry.move, entry.source)
