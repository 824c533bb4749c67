"""A match's page."""

from typing import Annotated

from fastapi import Query, Request, Response
from sqlalchemy import Connection

from app.rooms.refusal import Refusal
from app.rooms.stored import is_id
from app.storage.admin import audit, search, transcript
from app.web.admin.inspection import inspect
from app.web.admin.page import show
from app.web.admin.session import audited, closed_router
from app.web.deps import DatabaseDep

ChatPage = Annotated[int, Query(alias="chat", ge=1)]

router = closed_router()


@router.get("/matches/{match_id}")
async def match_page(match_id: str, request: Request, database: DatabaseDep, page: ChatPage = 1) -> Response:
    return await database.run(_page, request, match_id, page, revealed=False)


@router.post("/matches/{match_id}/spectators")
async def reveal(match_id: str, request: Request, database: DatabaseDep, page: ChatPage = 1) -> Response:
    """Spectators may coach and the admin may be playing, so each look at their lines is audited."""

    def note(connection: Connection) -> None:
        find(connection, match_id)
        audited(request, "reveal_chat", match_id)(connection)

    await database.run(note)
    return await database.run(_page, request, match_id, page, revealed=True)


def find(connection: Connection, match_id: str) -> search.Found:
    found = search.read(connection, [match_id]) if is_id(match_id) else None
    if not found:
        raise Refusal("no_such_match")
    return found[0]


def _page(connection: Connection, request: Request, match_id: str, page: int, *, revealed: bool) -> Response:
    seats = find(connection, match_id).seats
    inspection = inspect(connection, match_id)
    chat, hidden = transcript.page(connection, match_id, page, spectators=revealed or not inspection.live)
    return show(
        request,
        "match",
        inspection=inspection,
        row=inspection.row,
        seats={seat.seat: seat for seat in seats},
        chat=chat,
        hidden=hidden,
        revealed=revealed and inspection.live,
        audit=audit.page(connection, 1, match_id),
    )
