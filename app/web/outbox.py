"""One socket's outgoing frames. Sending never waits, so a slow reader delays nobody else."""

import types
from collections import deque
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any, cast

from starlette.types import Message, Send

from app.rooms import errands
from app.rooms.audience import TRY_AGAIN

# Frames held for a reader whose network buffers are already full. It gets a snapshot when it returns.
MOST_QUEUED = 200


class Outbox:
    __slots__ = ("_queue", "_send", "closed")

    def __init__(self, send: Send) -> None:
        self._send = send
        self._queue: deque[Message] | None = None  # only while a send is waiting
        self.closed = False

    def send(self, text: str) -> None:
        if not self.closed:
            self._post({"type": "websocket.send", "text": text})

    def close(self, code: int) -> None:
        if not self.closed:
            self.closed = True
            self._post({"type": "websocket.close", "code": code})

    def _post(self, message: Message) -> None:
        if self._queue is not None:
            if len(self._queue) >= MOST_QUEUED and not self.closed:
                self._queue.clear()
                self.close(TRY_AGAIN)
            else:
                self._queue.append(message)
            return
        # A send nearly always finishes at once, so it is begun here and gets a task only if it has to wait.
        sending = cast("Coroutine[Any, Any, None]", self._send(message))
        try:
            awaited = sending.send(None)
        except StopIteration:
            return
        except (OSError, RuntimeError):  # how ASGI servers say that the socket is gone
            self.closed = True
            return
        self._queue = deque()
        errands.start(self._drain(sending, awaited, self._queue))

    async def _drain(
        self, sending: Coroutine[Any, Any, None], awaited: object, queue: deque[Message]
    ) -> None:
        with suppress(OSError, RuntimeError):
            await _resume(sending, awaited)
            while queue:
                await self._send(queue.popleft())
            self._queue = None
            return
        self.closed = True


@types.coroutine
def _resume(begun: Any, awaited: object) -> Generator[Any, None, None]:
    """Go on with a coroutine that has already asked to wait for `awaited`."""
    yield awaited
    yield from begun
