"""A room's chat. Spectators could coach, so the players see their lines only after the match."""

import asyncio

from sqlalchemy import Connection, exc

from app.engine import Seat
from app.rooms.audience import Audience, Viewer
from app.rooms.chronicle import encode
from app.rooms.refusal import Refusal
from app.rooms.text import clean_chat, clean_name
from app.storage import chat
from app.storage.chat import SHOWN, Line
from app.storage.database import Database
from app.storage.notices import announce


class Chat:
    def __init__(self, match_id: str, database: Database, audience: Audience) -> None:
        self._match_id, self._database, self._audience = match_id, database, audience
        self._lines: list[Line] | None = None  # read when the first viewer arrives
        self._curtain = audience.view["status"] in ("waiting", "playing")
        self._reading = asyncio.Lock()

    async def open(self) -> None:
        if self._lines is None:
            await self.refresh()

    def greet(self, viewer: Viewer) -> None:
        if self._lines:
            self._send([viewer], self._lines, replace=True)

    async def say(self, viewer: Viewer, text: str, name: str | None) -> None:
        player = self._audience.view["seats"][viewer.seat] if viewer.seat is not None else None
        name = player["name"] if player else clean_name(name) if name else ""
        try:
            line = await self._database.run(self._add, viewer.seat, name, clean_chat(text))
        except exc.IntegrityError:
            raise Refusal("no_such_match") from None
        async with self._reading:
            lines = self._lines
            if lines is not None and (not lines or lines[-1]["id"] < line["id"]):
                self._append(lines, line)
                return
        await self.refresh()  # a later line has overtaken it

    async def refresh(self) -> None:
        """Read the stored lines, and tell everyone what was added or removed."""
        async with self._reading:
            old, lines = self._lines or [], await self._database.run(chat.latest, self._match_id)
            self._lines = lines
        known = {line["id"] for line in old}
        new = [line for line in lines if line["id"] not in known]
        if new and new[0]["id"] > max(known, default=0) and len(lines) >= len(old):
            self._send(self._audience.viewers, new, replace=False)
        elif lines != old:
            self._send(self._audience.viewers, lines, replace=True)

    def lift_curtain(self) -> None:
        if self._curtain:
            self._curtain = False
            if self._lines:
                players = [viewer for viewer in self._audience.viewers if viewer.seat is not None]
                self._send(players, self._lines, replace=True)

    def _add(self, connection: Connection, seat: Seat | None, name: str, text: str) -> Line:
        line = chat.add(connection, self._match_id, seat, name, text)
        announce(connection, self._database, "chat", [self._match_id])
        return line

    def _append(self, lines: list[Line], line: Line) -> None:
        """Leaves what reading them all again would give."""
        alike = [other for other in lines if (other["seat"] is None) == (line["seat"] is None)]
        if len(alike) >= SHOWN:
            lines.remove(alike[0])
        lines.append(line)
        self._send(self._audience.viewers, [line], replace=False)

    def _send(self, viewers: list[Viewer], lines: list[Line], *, replace: bool) -> None:
        def message(shown: list[Line]) -> str | None:
            chat = {"type": "chat", "lines": shown[-SHOWN:], "all": replace}
            return encode(chat).decode() if shown or replace else None

        for_gallery = message(lines)
        for_players = (
            message([line for line in lines if line["seat"] is not None]) if self._curtain else for_gallery
        )
        for viewer in viewers:
            if text := for_gallery if viewer.seat is None else for_players:
                viewer.send(text)
