"""Who is signed in, and who has tried to. In the database, so that every process knows."""

from sqlalchemy import Connection, delete, insert, select, text

from app.storage.tables import ATTEMPTS, SESSIONS, now

_COUNT = text(
    "INSERT INTO admin_attempts (address, attempts, expires_at) VALUES (:address, 1, :expires_at) "
    "ON CONFLICT (address) DO UPDATE SET attempts = admin_attempts.attempts + 1 "
    "RETURNING attempts, expires_at"
)


def begin(connection: Connection, digest: str, seconds: int) -> None:
    connection.execute(delete(SESSIONS).where(SESSIONS.c.expires_at <= now()))
    connection.execute(insert(SESSIONS), {"digest": digest, "expires_at": now() + seconds * 1000})


def is_open(connection: Connection, digest: str) -> bool:
    expires_at = connection.scalar(select(SESSIONS.c.expires_at).where(SESSIONS.c.digest == digest))
    return expires_at is not None and expires_at > now()


def end(connection: Connection, digest: str) -> None:
    connection.execute(delete(SESSIONS).where(SESSIONS.c.digest == digest))


def end_all(connection: Connection) -> None:
    connection.execute(delete(SESSIONS))


def count_attempt(connection: Connection, address: str, seconds: int) -> tuple[int, int]:
    """Returns the address's attempts with this one, and when they will be forgotten."""
    connection.execute(delete(ATTEMPTS).where(ATTEMPTS.c.expires_at <= now()))
    attempts, until = connection.execute(
        _COUNT, {"address": address, "expires_at": now() + seconds * 1000}
    ).one()
    return attempts, until


def forget_attempts(connection: Connection, address: str | None = None) -> None:
    """Of one address, or of all."""
    connection.execute(delete(ATTEMPTS).where(*([] if address is None else [ATTEMPTS.c.address == address])))
