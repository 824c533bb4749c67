"""Stored matches as record files, one at a time."""

from collections.abc import Iterator

from app.rooms import stored
from app.rooms.record import file_of
from app.rooms.refusal import Refusal
from app.storage import archive
from app.storage.database import Database

_PAGE = 500


class NotExported(Exception):
    """The message says why, to whoever runs the command."""


def ended_ids(database: Database) -> Iterator[str]:
    """No transaction stays open between pages, so a running server is not held up."""
    last = ""
    while page := database.call(archive.ended_after, last, _PAGE):
        yield from page
        last = page[-1]


def exported(database: Database, match_id: str) -> bytes:
    try:
        row, entries = database.call(stored.read, match_id)
        match = stored.rebuild(row, entries)
    except Refusal as refusal:
        if refusal.code == "no_such_match":
            raise NotExported("there is no such match") from None
        raise NotExported("does not replay at entry {seq}: {why}".format(**refusal.params)) from None
    except ValueError as error:
        raise NotExported(f"does not replay: {error}") from None
    if row.ended_at is not None and not (match.ended and match.state.scores == row.scores):
        raise NotExported(f"does not replay to its stored end, with the scores {row.scores}")
    return file_of(match)
