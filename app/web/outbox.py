"""One socket's outgoing frames. Sending never waits, so a slow reader delays nobody else."""

import asyncio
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
            if not _ready:
                asyncio.get_running_loop().call_soon(_post_all)
            _ready.append((self, text))

    def close(self, code: int) -> None:
        if not self.closed:
            _post_all()
            self.closed = True
            self._post({"type": "websocket.close", "code": code})

    def _post(self, message: Message) -> None:
        if self._queue is not None:
            if len(self._queue) >= MOST_QUEUED and not self.closed:
                # Not by `close`, which would start posting everyone's frames from inside this one.
                self._queue.clear()
                self.closed, message = True, {"type": "websocket.close", "code": TRY_AGAIN}
            self._queue.append(message)
            return
        # A send nearly always finishes at once, so it is begun here and gets a task only if it has to wait.
        sending = cast("Coroutine[Any, Any, None]", self._send(message))
        try:
            awaited = sending.send(None)
        except StopIteration:
            return
        except Exception:  # the socket is gone, in whatever words; the other viewers must still be served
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


# The rooms of one commit first build all their updates, then all are written. Taking turns between
# the two would have each push the other out of the processor's caches.
_ready: deque[tuple[Outbox, str]] = deque()


def _post_all() -> None:
    while _ready:
        outbox, text = _ready.popleft()
        if not outbox.closed:
            outbox._post({"type": "websocket.send", "text": text})


@types.coroutine
def _resume(begun: Any, awaited: object) -> Generator[Any, None, None]:
    """Go on with a coroutine that has already asked to wait for `awaited`."""
    yield awaited
    yield from begun
