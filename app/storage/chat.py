"""Stored chat lines."""

from typing import Any, TypeAlias

from sqlalchemy import Connection, bindparam, delete, insert, select, union_all

from app.storage.tables import CHAT, now

Line: TypeAlias = dict[str, Any]

SHOWN = 200

_ADD = insert(CHAT).returning(CHAT.c.id)
_LATEST = (
    select(CHAT.c.id, CHAT.c.seat, CHAT.c.name, CHAT.c.text, CHAT.c.at)
    .where(CHAT.c.match_id == bindparam("match_id"))
    .order_by(CHAT.c.id.desc())
    .limit(SHOWN)
)
# Apart, so that a busy gallery cannot push the players' lines out of their sight.
_OF_BOTH = union_all(
    _LATEST.where(CHAT.c.seat.is_not(None)).subquery().select(),
    _LATEST.where(CHAT.c.seat.is_(None)).subquery().select(),
).order_by("id")


def add(connection: Connection, match_id: str, seat: int | None, name: str, text: str) -> Line:
    line = {"seat": seat, "name": name, "text": text, "at": now()}
    return {"id": connection.scalar(_ADD, line | {"match_id": match_id}), **line}


def latest(connection: Connection, match_id: str) -> list[Line]:
    rows = connection.execute(_OF_BOTH, {"match_id": match_id})
    names = list(map(str, rows.keys()))
    return [dict(zip(names, row, strict=True)) for row in rows.all()]


def remove(connection: Connection, match_id: str, line_id: int) -> bool:
    return (
        connection.execute(delete(CHAT).where(CHAT.c.match_id == match_id, CHAT.c.id == line_id)).rowcount > 0
    )
