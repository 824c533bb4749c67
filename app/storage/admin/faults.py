"""Matches that were found not to replay."""

from sqlalchemy import Connection, delete, func, select, text

from app.storage.tables import FAULTS, MATCHES, now

_NOTE = text(
    "INSERT INTO faults (match_id, found_at) SELECT id, :at FROM matches WHERE id = :id "
    "ON CONFLICT DO NOTHING"
)


def note(connection: Connection, match_id: str) -> None:
    connection.execute(_NOTE, {"id": match_id, "at": now()})


def settle(connection: Connection, match_id: str, *, faulty: bool) -> None:
    """Writes only if the verdict is news."""
    of_match = FAULTS.c.match_id == match_id
    known = connection.scalar(select(FAULTS.c.match_id).where(of_match)) is not None
    if faulty and not known:
        note(connection, match_id)
    elif known and not faulty:
        connection.execute(delete(FAULTS).where(of_match))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(FAULTS)) or 0


def to_check(connection: Connection, after: str, limit: int) -> list[str]:
    ids = select(MATCHES.c.id).where(MATCHES.c.id > after).order_by(MATCHES.c.id).limit(limit)
    return list(connection.scalars(ids))


def progress(connection: Connection, last: str) -> tuple[int, int]:
    """How many matches a check has passed when it is at `last`, and how many there are."""
    done, total = connection.execute(select(func.count().filter(MATCHES.c.id <= last), func.count())).one()
    return done, total
