"""The hall's housekeeping: whatever has to happen although no request asks for it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import NoReturn

from sqlalchemy import Connection

from app.rooms import errands
from app.rooms.hall import Hall
from app.rooms.pool import end_with_parent
from app.rooms.refusal import Refusal
from app.rooms.room import Room
from app.storage import log as logs
from app.storage import matches, notices, presence
from app.storage.database import Unavailable
from app.storage.tables import now

IDLE_SECONDS = 5.0  # loading a room again takes milliseconds
UNSTARTED_DAYS = 14

log = logging.getLogger(__name__)


class Steward:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._database = hall, hall.database
        self._broken: set[str] = set()

    def start(self) -> None:
        end_with_parent()  # as one of `--workers`, we would otherwise keep the port after it is killed
        errands.start(_every(1, self.tidy))
        errands.start(_every(5, self.wake_bots))
        errands.start(_every(3600, self.expire))
        if self._database.shared:
            errands.start(_every(5, self.compare_notes))
            errands.start(notices.listen(self._database, self._heard, self._missed))

    async def tidy(self) -> None:
        """Drop idle rooms, and settle those whose last command failed."""
        idle_since = time.monotonic() - IDLE_SECONDS
        for room in list(self._hall.rooms.values()):
            if room.lock.locked():
                continue
            if room.users:
                if room.in_doubt:
                    errands.start(room.catch_up())
            elif room.touched < idle_since and not self._hall.bots.is_busy(room):
                del self._hall.rooms[room.id]

    async def wake_bots(self) -> None:
        """After a restart, a failed commit or another process's death."""
        hall = self._hall
        for match_id in await self._database.run(matches.with_bot_due):
            room = hall.rooms.get(match_id)
            if room is None and match_id not in self._broken and not hall.bots.has_backlog:
                try:
                    room = await hall.room(match_id)
                except Refusal as refusal:
                    if refusal.code == "match_broken":
                        self._broken.add(match_id)
            if room and not hall.bots.is_busy(room):
                hall.bots.wake(room, False)

    async def expire(self) -> None:
        created_before = now() - UNSTARTED_DAYS * 86_400_000
        for match_id in await self._database.run(matches.remove_unstarted, created_before):
            self._hall.forget(match_id)

    async def compare_notes(self) -> None:
        """Find what lost notices did not tell, and who left with a process that died."""
        rooms = self._watched()
        heads, reported, deserted = await self._database.run(self._notes, [room.id for room in rooms])
        for room in rooms:
            if room.id not in heads or heads[room.id] > room.audience.seq:
                errands.start(room.catch_up())
            elif room.id in deserted or room.id not in reported:
                room.presence.changed(report_again=True)

    def _notes(
        self, connection: Connection, match_ids: list[str]
    ) -> tuple[dict[str, int], set[str], set[str]]:
        reported, deserted = presence.renew(connection, self._database.process, match_ids)
        notices.announce(connection, self._database, "presence", list(deserted))
        return logs.heads(connection, match_ids), reported, deserted

    def _watched(self) -> list[Room]:
        return [room for room in self._hall.rooms.values() if room.audience.viewers]

    def _heard(self, topic: str, match_id: str) -> None:
        if room := self._hall.held.get(match_id):
            if topic == "presence":
                room.presence.changed()
            else:
                errands.start(room.chat.refresh() if topic == "chat" else room.catch_up())

    def _missed(self) -> None:
        for match_id in list(self._hall.held):
            for topic in ("log", "chat", "presence"):
                self._heard(topic, match_id)


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> NoReturn:
    while True:
        try:
            await chore()
        except Unavailable:
            pass  # logged where it was found; the next turn tries again
        except Exception:
            log.exception("housekeeping failed")
        await asyncio.sleep(seconds)
