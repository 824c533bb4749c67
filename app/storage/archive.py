"""What export and import ask of the stored matches."""

from sqlalchemy import Connection, func, select

from app.storage.tables import MATCHES

_ENDED = MATCHES.c.ended_at.is_not(None)


def imported_as(connection: Connection, fingerprint: str) -> str | None:
    match_id: str | None = connection.scalar(select(MATCHES.c.id).where(MATCHES.c.fingerprint == fingerprint))
    return match_id


def exists(connection: Connection, match_id: str) -> bool:
    return connection.scalar(select(MATCHES.c.id).where(MATCHES.c.id == match_id)) is not None


def count_ended(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(_ENDED)) or 0


def ended_after(connection: Connection, match_id: str, limit: int) -> list[str]:
    """The next page of ended matches, in the order of their ids."""
    page = select(MATCHES.c.id).where(_ENDED, MATCHES.c.id > match_id).order_by(MATCHES.c.id).limit(limit)
    return list(connection.scalars(page))
