"""A match's WebSocket. Plain ASGI, ahead of the HTTP middleware that it has no use for."""

import asyncio
import logging
import re
from collections.abc import Awaitable
from functools import partial
from typing import Any

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.engine import Seat
from app.rooms import advice, errands, orders
from app.rooms.audience import GONE, TRY_AGAIN
from app.rooms.chronicle import encode
from app.rooms.hall import Hall
from app.rooms.refusal import Refusal
from app.rooms.room import Room
from app.storage.database import Unavailable
from app.web import assets, frames
from app.web.errors import message_of
from app.web.identity import credential_of, is_cross_site, token_of
from app.web.limits import Limits, MessageBudget
from app.web.outbox import Outbox

OVER_LIMIT = 4429

_PATH = re.compile(r"/api/matches/([^/]+)/socket$")
_CLOSE_CODES = {"no_such_match": GONE, "rate_limited": OVER_LIMIT, "too_many_connections": OVER_LIMIT}

log = logging.getLogger(__name__)


class Sockets:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        await receive()
        connection, path = HTTPConnection(scope), _PATH.search(scope["path"])
        if not path or (is_cross_site(connection) and credential_of(connection) and not token_of(connection)):
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        await Socket(connection, send).serve(path[1], receive)


class Socket(Outbox):
    __slots__ = ("_connection", "_hall", "_limits", "_thinking", "seat", "since")

    def __init__(self, connection: HTTPConnection, send: Send) -> None:
        super().__init__(send)
        self._connection = connection
        self._hall: Hall = connection.state.hall
        self._limits: Limits = connection.state.limits
        self._thinking = False
        self.seat: Seat | None = None
        self.since = 0

    async def serve(self, match_id: str, receive: Receive) -> None:
        try:
            with self._limits.holding(self._connection):
                room = await self._hall.room(match_id)
                with room.in_use():
                    caller = await room.identify(credential_of(self._connection))
                    self.seat, self.since = caller.seat, caller.since
                    try:
                        await room.admit(self, assets.version())
                        # A task of its own wakes without passing through every coroutine above this one.
                        await asyncio.create_task(self._listen(room, receive))
                    finally:
                        room.release(self)
        except Exception as error:
            self.close(_CLOSE_CODES.get(self._reject(error), TRY_AGAIN))

    async def _listen(self, room: Room, receive: Receive) -> None:
        budget = MessageBudget() if self._limits.enabled else None
        while (message := await receive())["type"] == "websocket.receive" and not self.closed:
            if budget and not budget.spend():
                raise Refusal("rate_limited", seconds=1)
            try:
                frame = _read(message.get("text"))
                if type(frame) is frames.Move:
                    await room.run(partial(orders.move, self, frame.prompt, frame.move))
                else:
                    await self._answer(room, frame)
            except Exception as error:
                self._reject(error)

    async def _answer(self, room: Room, frame: frames.Frame) -> None:
        match frame:
            case frames.Undo(command):
                await room.run(partial(orders.undo, self, command))
            case frames.Preview(prompt):
                self._tell(await advice.preview(room, self, prompt))
            case frames.Hint(prompt):
                if self._thinking:
                    raise Refusal("hint_pending")
                self._limits.count_bot_work(self._connection, "hints")
                self._thinking = True
                errands.start(self._give(advice.hint(room, self._hall.pool, self, prompt)))
            case frames.Chat(text, name):
                self._limits.count(self._connection, "chat")
                await room.chat.say(self, text, name)
            case frames.Ping():
                self._tell({"type": "pong", "seq": room.audience.seq})

    async def _give(self, hint: Awaitable[dict[str, Any]]) -> None:
        """In the background, so that the player may move on meanwhile."""
        try:
            self._tell(await hint)
        except Exception as error:
            self._reject(error)
        finally:
            self._thinking = False

    def _reject(self, error: Exception) -> str:
        if not isinstance(error, Refusal):
            if not isinstance(error, Unavailable):
                log.error("a socket's request failed", exc_info=error)
            error = Refusal(error.code if isinstance(error, Unavailable) else "server_fault")
        self._tell({"type": "rejected", "code": error.code, "message": message_of(self._connection, error)})
        return error.code

    def _tell(self, message: dict[str, Any]) -> None:
        self.send(encode(message).decode())


def _read(text: str | None) -> frames.Frame:
    if text is None:
        raise Refusal("bad_message", why="a binary frame")
    try:
        frame: frames.Frame = frames.decode(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_message", why=str(error)[:200]) from None
    return frame
