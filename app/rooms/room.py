"""A live match. It takes one command at a time, and nobody hears of one before it is stored."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial

from app.engine import Seat
from app.engine.view import View
from app.rooms import stored
from app.rooms.audience import GONE, TRY_AGAIN, UNSEATED, Audience, Viewer, is_unseated
from app.rooms.chat import Chat
from app.rooms.match import NOTES, Match, commands_in
from app.rooms.orders import Order
from app.rooms.presence import Presence
from app.rooms.refusal import Refusal
from app.storage import keys, log, matches
from app.storage.database import Database
from app.storage.log import Entry
from app.storage.writer import Writer

_ATTEMPTS = 10  # each is lost only to a command that another process stored


@dataclass(slots=True)
class Caller:
    """The holder behind one HTTP request."""

    seat: Seat | None
    since: int


class Room:
    def __init__(
        self, match: Match, database: Database, writer: Writer, on_bot_due: Callable[["Room", bool], None]
    ) -> None:
        self.id = match.id
        self.audience = Audience(match)
        self.chat = Chat(match.id, database, self.audience)
        self.presence = Presence(match.id, database, self.audience)
        self.users = 0
        self.touched = time.monotonic()
        # True while the match in memory may differ from the log: during a command, and after a failed one.
        self.in_doubt = False
        self.lock = asyncio.Lock()
        self._match = match
        self._database, self._writer, self._on_bot_due = database, writer, on_bot_due

    @property
    def view(self) -> View:
        """As last stored."""
        return self.audience.view

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keeps the room in memory. A second copy would not tell this one's viewers of its moves."""
        self.users += 1
        try:
            yield
        finally:
            self.users -= 1
            self.touched = time.monotonic()

    async def run(self, decide: Callable[[Match], Order]) -> list[Entry]:
        """Check a command, store it, then tell everyone. Raises `Refusal` or `Unavailable`."""
        async with self.lock:
            caught_up = False
            for _ in range(_ATTEMPTS):
                if self.in_doubt:
                    await self._reload()
                    caught_up = True
                match = self._match
                try:
                    order = decide(match)
                except Refusal:
                    # The command may answer something that another process stored a moment ago.
                    if caught_up or not self._follow(await self._read_on()):
                        raise
                    caught_up = True
                    continue
                self.in_doubt = True
                bot_was_due = match.bot_due() is not None
                entries = match.enter(order.actor, order.move, order.source)
                also = order.also
                if match.ended or order.move.partition(" ")[0] in NOTES:
                    also = [*also, partial(matches.relist, match_id=self.id, listing=stored.listing(match))]
                elif (match.bot_due() is not None) != bot_was_due:
                    also = [*also, partial(matches.mark_bot_due, match_id=self.id, due=not bot_was_due)]
                if await self._writer.store(self.id, entries, also):
                    self._publish(ours=True)
                    self.in_doubt = False
                    return entries
            raise Refusal("busy")

    @asynccontextmanager
    async def settled(self, *, catch_up: bool = True) -> AsyncIterator[Match]:
        """The match as stored, held still. Keep the block short: moves wait for it."""
        # Read before taking the lock, so that a crowd of visitors does not hold up the players.
        entries = await self._read_on() if catch_up else []
        async with self.lock:
            if self.in_doubt:
                await self._reload()
            self._follow(entries)
            yield self._match

    async def catch_up(self) -> None:
        async with self.settled():
            pass

    async def identify(self, credential: str | None) -> Caller:
        await self.catch_up()
        since = self.audience.seq
        seat = await self._database.run(keys.seat_of, self.id, credential) if credential else None
        return Caller(seat, since)

    async def admit(self, viewer: Viewer, version: str) -> None:
        await self.chat.open()
        async with self.settled(catch_up=False) as match:
            if is_unseated(match, viewer):
                viewer.close(UNSEATED)
            self.audience.admit(viewer, match, version)
        self.chat.greet(viewer)
        self.presence.greet(viewer)

    def release(self, viewer: Viewer) -> None:
        if viewer in self.audience.viewers:
            self.audience.viewers.remove(viewer)
            self.presence.changed()

    async def _read_on(self) -> list[Entry]:
        entries = await self._database.run(log.entries_after, self.id, self.audience.seq)
        if entries is None:
            self.audience.dismiss(GONE)
            raise Refusal("no_such_match")
        return entries

    async def _reload(self) -> None:
        """Go back to what everyone has been told, then on to the end of the log."""
        try:
            row, entries = await self._database.run(stored.read, self.id)
            self._match = stored.rebuild(row, entries[: self.audience.seq])
        except Refusal as refusal:
            self.audience.dismiss(GONE if refusal.code == "no_such_match" else TRY_AGAIN)
            raise
        self.in_doubt = False
        self._follow(entries)

    def _follow(self, entries: list[Entry]) -> bool:
        """Apply the entries that are new to us, with an update for each command."""
        new = [entry for entry in entries if entry.seq > self._match.seq]
        for command in commands_in(new):
            self.in_doubt = True
            stored.follow(self._match, [command])
            self._publish(ours=False)
            self.in_doubt = False
        return bool(new)

    def _publish(self, *, ours: bool) -> None:
        match = self._match
        self.audience.update(match)
        if match.ended:
            self.chat.lift_curtain()
        elif match.bot_due() is not None:
            self._on_bot_due(self, ours)
