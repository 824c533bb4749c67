"""Everyone connected to a room in this process, and what they have been told of the match."""

from typing import Any, Protocol

from app.engine import Seat
from app.rooms.chronicle import encode
from app.rooms.diff import diff
from app.rooms.match import Match

GONE = 4404
UNSEATED = 4401
TRY_AGAIN = 1013


class Holder(Protocol):
    """Someone whose credential held `seat` (None for a spectator) when the log stood at `since`."""

    seat: Seat | None
    since: int


class Viewer(Holder, Protocol):
    def send(self, text: str) -> None:
        """Never waits and never raises, so that no viewer can hold up another."""

    def close(self, code: int) -> None:
        """Nothing is sent after this."""


def is_unseated(match: Match, holder: Holder) -> bool:
    return holder.seat is not None and match.seating.vacated[holder.seat] > holder.since


class Audience:
    def __init__(self, match: Match) -> None:
        self.viewers: list[Viewer] = []
        self.seq = match.seq
        self.view = match.view()
        self._yous: dict[Seat, dict[str, Any]] = {}

    def admit(self, viewer: Viewer, match: Match, version: str) -> None:
        snapshot: dict[str, Any] = {
            "type": "snapshot",
            "seq": self.seq,
            "view": self.view,
            "version": version,
        }
        if viewer.seat is not None:
            snapshot["you"] = self._yous[viewer.seat] = match.you(viewer.seat)
        viewer.send((b'%b,"events":%b}' % (encode(snapshot)[:-1], match.chronicle.encoded())).decode())
        self.viewers.append(viewer)

    def update(self, match: Match) -> None:
        """Tell everyone of the command that was just stored. The shared part is diffed and encoded once."""
        view = match.view()
        patch = encode(diff(self.view, view))
        self.seq, self.view = match.seq, view
        shared = b'{"type":"update","seq":%d,"patch":%b,"events":%b' % (match.seq, patch, match.news)
        public = shared.decode() + "}"
        private: dict[Seat | None, str] = {}
        for seat, told in self._yous.items():
            you = match.you(seat)
            if you != told:
                self._yous[seat] = you
                private[seat] = (b'%b,"you":%b}' % (shared, encode(you))).decode()
        if match.seq in match.seating.vacated:
            for viewer in self.viewers:
                if is_unseated(match, viewer):
                    viewer.close(UNSEATED)
        for viewer in self.viewers:
            viewer.send(private.get(viewer.seat, public))

    def dismiss(self, code: int) -> None:
        for viewer in self.viewers:
            viewer.close(code)
