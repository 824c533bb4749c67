"""The events of a match that stand, kept encoded because they are only ever sent."""

import msgspec

from app.engine import Event

encode = msgspec.json.Encoder().encode


class Chronicle:
    def __init__(self) -> None:
        self._pages: list[bytes] = []  # one for each command: its events, without the brackets
        self._counts: list[int] = []

    def add(self, events: list[Event]) -> bytes:
        """Returns the events as JSON."""
        encoded = encode(events)
        self._pages.append(encoded[1:-1])
        self._counts.append(len(events))
        return encoded

    @property
    def next_page(self) -> int:
        return len(self._pages)

    def strike(self, page: int) -> tuple[int, int]:
        """Returns the index and the number of the events that no longer stand."""
        count = self._counts[page]
        if page == len(self._pages) - 1:
            del self._pages[page], self._counts[page]
        else:
            self._pages[page], self._counts[page] = b"", 0
        return sum(self._counts[:page]), count

    def encoded(self) -> bytes:
        return b"[%b]" % b",".join(filter(None, self._pages))
