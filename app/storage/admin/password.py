"""The admin's password, of which only a salted scrypt hash is stored."""

import hashlib
import secrets

from sqlalchemy import Connection, select, text

from app.storage.database import Database
from app.storage.tables import PASSWORD

_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that looks like another
_COST = (16_384, 8, 1)  # scrypt's N, r and p; each hash names its own, so these can grow
_INSERT = "INSERT INTO admin_password (id, digest) VALUES (1, :digest) ON CONFLICT (id) DO "


def invent() -> str:
    """100 bits, in groups that are easy to copy by eye."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))


def hashed(password: str) -> str:
    return _hash(password, secrets.token_hex(16), *_COST)


def fits(password: str, digest: str) -> bool:
    _, n, r, p, salt, _ = digest.split("$")
    return secrets.compare_digest(_hash(password, salt, int(n), int(r), int(p)), digest)


def _hash(password: str, salt: str, n: int, r: int, p: int) -> str:
    key = hashlib.scrypt(password.encode(errors="replace"), salt=salt.encode(), n=n, r=r, p=p)
    return f"scrypt${n}${r}${p}${salt}${key.hex()}"


def stored(connection: Connection) -> str | None:
    digest: str | None = connection.scalar(select(PASSWORD.c.digest))
    return digest


def replace(connection: Connection, digest: str) -> None:
    connection.execute(text(_INSERT + "UPDATE SET digest = excluded.digest"), {"digest": digest})


def make_first(database: Database) -> str | None:
    """A new password, unless there is one. Of several processes that start at once, one gets it."""
    if database.call(stored):
        return None
    password = invent()
    return password if database.call(_store_first, hashed(password)) else None


def _store_first(connection: Connection, digest: str) -> bool:
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")  # wait for the process that was first
    return connection.scalar(text(_INSERT + "NOTHING RETURNING id"), {"digest": digest}) is not None
