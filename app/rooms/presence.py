"""Which seats are at the table and how many watch, across all processes."""

import asyncio
from typing import Any

from sqlalchemy import Connection, exc

from app.rooms.audience import Audience, Viewer
from app.rooms.chronicle import encode
from app.rooms.errands import start
from app.storage import presence
from app.storage.database import Database, Unavailable
from app.storage.notices import announce

# Arrivals are gathered for a moment, or a crowd of n would cost n * n messages.
_GATHER_SECONDS = 0.05
_GATHER_SECONDS_A_VIEWER = 0.002
_RETRY_SECONDS = 1.0


class Presence:
    def __init__(self, match_id: str, database: Database, audience: Audience) -> None:
        self._match_id, self._database, self._audience = match_id, database, audience
        self._told: dict[str, Any] | None = None
        self._newcomers: list[Viewer] = []
        self._reported: tuple[list[int], int] | None = ([], 0)
        self._due = self._counting = False

    def greet(self, viewer: Viewer) -> None:
        self._newcomers.append(viewer)
        self.changed()

    def changed(self, *, report_again: bool = False) -> None:
        if report_again:
            self._reported = None
        self._due = True
        if not self._counting:
            self._counting = True
            start(self._count())

    async def _count(self) -> None:
        try:
            while self._due:
                await asyncio.sleep(_GATHER_SECONDS + _GATHER_SECONDS_A_VIEWER * len(self._audience.viewers))
                self._due = failed = False
                held = [viewer.seat for viewer in self._audience.viewers]
                seats, watching = {seat for seat in held if seat is not None}, held.count(None)
                if self._database.shared:
                    try:
                        here = (sorted(seat for seat in held if seat is not None), watching)  # one a socket
                        others, more = await self._database.run(self._exchange, here)
                        self._reported, seats, watching = here, seats | others, watching + more
                    except Unavailable:
                        # Our row would be renewed as it stands. With nobody left here, it expires.
                        self._reported, failed = None, True
                    except exc.IntegrityError:
                        return  # the match has been deleted
                self._tell({"type": "presence", "seats": sorted(seats), "watching": watching})
                if failed and self._audience.viewers:
                    self._due = True
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            self._counting = False

    def _exchange(self, connection: Connection, here: tuple[list[int], int]) -> tuple[set[int], int]:
        if here != self._reported:
            presence.report(connection, self._match_id, self._database.process, *here)
            announce(connection, self._database, "presence", [self._match_id])
        return presence.elsewhere(connection, self._match_id, self._database.process)

    def _tell(self, message: dict[str, Any]) -> None:
        text = encode(message).decode()
        for viewer in self._newcomers if message == self._told else self._audience.viewers:
            viewer.send(text)
        self._told, self._newcomers = message, []
