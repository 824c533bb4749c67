"""How much one client may ask. Each limit is far above what a whole club behind one address needs."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from starlette.requests import HTTPConnection

from app.rooms.refusal import Refusal

if TYPE_CHECKING:
    from limits.strategies import RateLimiter

BODY_BYTES = 64_000
FRAME_BYTES = 16_000
CONNECTIONS = 1_000
MESSAGE_BURST = 1_000
MESSAGES_A_SECOND = 50
WAITING_BOT_JOBS = 500  # of the whole process: beyond this, no new bot work is taken on

RATES = {
    "rooms": "600/10 minutes",
    "seats": "3000/10 minutes",
    "bots": "200/10 minutes",
    "hints": "120/minute",
    "reviews": "60/10 minutes",
    "replays": "600/minute",
    "qr": "300/minute",
    "chat": "300/minute",
    "sockets": "6000/minute",
}


def address_of(connection: HTTPConnection) -> str:
    """An IPv6 client has a whole /64 to itself."""
    host = connection.client.host if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


class Limits:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._connections: Counter[str] = Counter()

    def count(self, connection: HTTPConnection, what: str) -> None:
        """Count one use of a rate in `RATES`, or refuse it."""
        if self.enabled:
            from limits import parse

            rate, client = parse(RATES[what]), address_of(connection)
            if not self._limiter.hit(rate, what, client):
                wait = self._limiter.get_window_stats(rate, what, client).reset_time - time.time()
                raise Refusal("rate_limited", seconds=max(1, math.ceil(wait)))

    def count_bot_work(self, connection: HTTPConnection, what: str) -> None:
        if connection.state.hall.pool.jobs >= WAITING_BOT_JOBS:
            raise Refusal("bots_busy")
        self.count(connection, what)

    @contextmanager
    def holding(self, connection: HTTPConnection) -> Iterator[None]:
        """One of the client's open sockets."""
        client = address_of(connection)
        self.count(connection, "sockets")
        if self.enabled and self._connections[client] >= CONNECTIONS:
            raise Refusal("too_many_connections")
        self._connections[client] += 1
        try:
            yield
        finally:
            self._connections[client] -= 1
            if not self._connections[client]:
                del self._connections[client]

    @cached_property
    def _limiter(self) -> "RateLimiter":
        from limits import storage, strategies  # slow to import, so not before the first request

        return strategies.FixedWindowRateLimiter(storage.MemoryStorage())


class MessageBudget:
    """One socket's messages. It is checked on every frame, where the general limiter would cost too much."""

    __slots__ = ("_at", "_left")

    def __init__(self) -> None:
        self._left, self._at = float(MESSAGE_BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(MESSAGE_BURST, self._left + (now - self._at) * MESSAGES_A_SECOND) - 1
        self._at = now
        return self._left >= 0
