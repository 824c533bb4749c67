"""Who holds which seat. A credential is a token or a browser's cookie; only its hash is stored."""

import hashlib
from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, delete, insert, literal, select

from app.storage.tables import KEYS

_SEAT = select(KEYS.c.seat).where(KEYS.c.match_id == bindparam("id"), KEYS.c.digest == bindparam("digest"))


def digest(credential: str) -> str:
    # Credentials are long and random, so a slow hash would add nothing.
    return hashlib.sha256(credential.encode(errors="replace")).hexdigest()


def seat_of(connection: Connection, match_id: str, credential: str) -> int | None:
    seat: int | None = connection.scalar(_SEAT, {"id": match_id, "digest": digest(credential)})
    return seat


def grant(connection: Connection, match_id: str, seat: int, credentials: Iterable[str]) -> None:
    """A credential holds one seat of a match: the last one granted."""
    digests = {digest(credential) for credential in credentials}
    connection.execute(delete(KEYS).where(KEYS.c.match_id == match_id, KEYS.c.digest.in_(digests)))
    connection.execute(insert(KEYS), [{"match_id": match_id, "digest": d, "seat": seat} for d in digests])


def revoke(connection: Connection, match_id: str, seat: int) -> None:
    connection.execute(delete(KEYS).where(KEYS.c.match_id == match_id, KEYS.c.seat == seat))


def carry_over(connection: Connection, match_id: str, rematch_id: str) -> None:
    held = select(literal(rematch_id), KEYS.c.digest, KEYS.c.seat).where(KEYS.c.match_id == match_id)
    connection.execute(insert(KEYS).from_select(["match_id", "digest", "seat"], held))
