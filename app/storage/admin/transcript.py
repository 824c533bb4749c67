"""All of a match's chat, a page at a time."""

from sqlalchemy import Connection, func, select

from app.storage.admin.paging import Page
from app.storage.tables import CHAT

PAGE_SIZE = 200


def page(connection: Connection, match_id: str, number: int, *, spectators: bool) -> tuple[Page, int]:
    """The first page has the latest lines. Also returns how many spectators' lines are left out."""
    of_match = CHAT.c.match_id == match_id
    lines, by_players = connection.execute(
        select(func.count(), func.count(CHAT.c.seat)).where(of_match)
    ).one()
    found = Page(number, PAGE_SIZE, lines if spectators else by_players)
    shown = select(CHAT).where(of_match, *([] if spectators else [CHAT.c.seat.is_not(None)]))
    latest = shown.order_by(CHAT.c.id.desc()).offset(found.offset).limit(found.size)
    found.rows += reversed(connection.execute(latest).all())
    return found, lines - found.total
