"""The audit log. It only grows."""

from typing import Literal, TypeAlias

from sqlalchemy import Connection, func, insert, select

from app.storage.admin.paging import Page
from app.storage.tables import AUDIT, MATCHES, now

Action: TypeAlias = Literal[
    "sign_in", "sign_out", "password", "abandon", "delete", "relink", "remove_chat", "reveal_chat"
]

PAGE_SIZE = 50


def add(
    connection: Connection,
    action: Action,
    address: str | None = None,
    match_id: str | None = None,
    target: int | None = None,
) -> None:
    line = {"at": now(), "action": action, "address": address, "match_id": match_id, "target": target}
    connection.execute(insert(AUDIT), line)


def page(connection: Connection, number: int, match_id: str | None = None) -> Page:
    """Newest first."""
    chosen = [AUDIT.c.match_id == match_id] if match_id else []
    found = Page(number, PAGE_SIZE, connection.scalar(select(func.count(AUDIT.c.id)).where(*chosen)) or 0)
    stored = select(MATCHES.c.id).where(MATCHES.c.id == AUDIT.c.match_id).exists().label("stored")
    lines = select(AUDIT, stored).where(*chosen).order_by(AUDIT.c.id.desc())
    found.rows += connection.execute(lines.offset(found.offset).limit(found.size))
    return found
