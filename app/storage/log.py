"""A match's log: appending entries and reading them back."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from app.storage.tables import MATCHES, MOVES


class Entry(NamedTuple):
    seq: int
    actor: int | None
    move: str
    source: str
    at: int


Appended = tuple[str, Sequence[Entry]]  # a match's id, and its new entries

_COLUMNS = [MOVES.c[name] for name in Entry._fields]
_WIDTH = 1 + len(_COLUMNS)
_AFTER = (
    select(*_COLUMNS)
    .where(MOVES.c.match_id == bindparam("id"), MOVES.c.seq > bindparam("seq"))
    .order_by(MOVES.c.seq)
)
_EXISTS = select(MATCHES.c.id).where(MATCHES.c.id == bindparam("id"))


def statement(connection: Connection, appended: Sequence[Appended]) -> tuple[str, tuple[object, ...]]:
    """One statement, so it is all or nothing even outside a transaction, and gives up the GIL only once."""
    values: list[object] = []
    for match_id, entries in appended:
        for entry in entries:
            values.append(match_id)
            values += entry
    return _insert(connection.dialect.paramstyle, len(values) // _WIDTH), tuple(values)


def append(connection: Connection, appended: Sequence[Appended]) -> None:
    sql, values = statement(connection, appended)
    if values:
        connection.exec_driver_sql(sql, values)


@lru_cache(maxsize=256)
def _insert(paramstyle: str, rows: int) -> str:
    row = f"({','.join(['?' if paramstyle == 'qmark' else '%s'] * _WIDTH)})"
    return f"INSERT INTO {MOVES.name} (match_id, {', '.join(Entry._fields)}) VALUES {','.join([row] * rows)}"


def entries_after(connection: Connection, match_id: str, seq: int = 0) -> list[Entry] | None:
    """None if there is no such match."""
    entries = list(map(Entry._make, connection.execute(_AFTER, {"id": match_id, "seq": seq}).all()))
    return entries if entries or connection.scalar(_EXISTS, {"id": match_id}) else None


def heads(connection: Connection, match_ids: Sequence[str]) -> dict[str, int]:
    """The last seq of each of these matches that exists."""
    last = select(func.max(MOVES.c.seq)).where(MOVES.c.match_id == MATCHES.c.id).scalar_subquery()
    rows = connection.execute(select(MATCHES.c.id, last).where(MATCHES.c.id.in_(match_ids)))
    return {match_id: seq or 0 for match_id, seq in rows}
