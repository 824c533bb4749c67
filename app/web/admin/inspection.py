"""A stored log as the admin may read it, and whether it still gives the stored result."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row

from app.rooms import stored
from app.rooms.match import NOTES, Match, commands_in
from app.rooms.record import shown_moves
from app.rooms.refusal import Refusal
from app.storage.admin import faults
from app.storage.log import Entry

_SECRETS = ("disc", "retrieve")


class Fault(NamedTuple):
    """The catalogue has its text under `admin.fault.<kind>`."""

    kind: str
    params: dict[str, object]


class Line(NamedTuple):
    entry: Entry  # masked
    undone: bool
    former: bool  # by someone who has since left the seat
    at: int | None  # the moves that stand after it, if it is one of them


@dataclass(slots=True)
class Inspection:
    row: Row[Any]
    entries: list[Entry]
    match: Match | None = None  # None if the log does not replay
    fault: Fault | None = None

    @property
    def live(self) -> bool:
        return self.row.ended_at is None

    def lines(self) -> list[Line]:
        """While the match is on, a secret shows only where the public record shows it."""
        undone = _undone(self.entries)
        public: dict[int, str] = {}
        moves: list[int] = []
        if self.match:
            moves = [e.seq for e in self.entries if _verb(e) not in (*NOTES, "undo") and e.seq not in undone]
            public = dict(zip(moves, shown_moves(self.match), strict=True))
        numbers = {seq: number for number, seq in enumerate(moves, 1)}
        left_at = {entry.actor: entry.seq for entry in self.entries if entry.move == "leave"}
        lines = []
        for entry in self.entries:
            secret = self.live and _verb(entry) in _SECRETS
            move = public.get(entry.seq, f"{_verb(entry)} ?") if secret else entry.move
            former = entry.seq <= left_at.get(entry.actor, 0)
            lines.append(Line(entry._replace(move=move), entry.seq in undone, former, numbers.get(entry.seq)))
        return lines


def inspect(connection: Connection, match_id: str) -> Inspection:
    """Replays the log afresh, and keeps the verdict for the dashboard and the list."""
    found = Inspection(*stored.read(connection, match_id))
    try:
        found.match = stored.rebuild(found.row, found.entries)
    except Refusal as refusal:
        # The reason lists the legal moves, which may be someone's hand.
        found.fault = Fault("entry_masked" if found.live else "entry", refusal.params)
    except ValueError as error:
        found.fault = Fault("options", {"why": error})
    else:
        found.fault = _difference(found.row, found.match)
    faults.settle(connection, match_id, faulty=found.fault is not None)
    return found


def _difference(row: Row[Any], match: Match) -> Fault | None:
    if row.ended_at is None:  # the row was read first, so the log may be ahead of it, but never behind
        return Fault("result", {}) if row.started_at and not match.started_at else None
    if row.scores != match.state.scores:
        return Fault("scores", {"stored": row.scores, "replayed": match.state.scores})
    return Fault("result", {}) if (row.status, row.winners) != (match.status, match.winners) else None


def _verb(entry: Entry) -> str:
    return entry.move.partition(" ")[0]


def _undone(entries: list[Entry]) -> set[int]:
    """An undo names a command by the seq of its last entry."""
    undos = {entry.move for entry in entries if _verb(entry) == "undo"}
    commands = [command for command in commands_in(entries) if f"undo {command[-1].seq}" in undos]
    return {entry.seq for command in commands for entry in command}
