"""What the admin can do. Each deed and its audit line are one transaction."""

from functools import partial
from typing import Annotated

from fastapi import Path, Request, Response
from sqlalchemy import Connection

from app.rooms import orders
from app.rooms.doors import new_credential
from app.rooms.refusal import Refusal
from app.storage import chat
from app.storage.admin import sessions
from app.storage.notices import announce
from app.web.admin.match import find
from app.web.admin.page import show
from app.web.admin.session import COOKIE, audited, closed_router, see
from app.web.deps import DatabaseDep, HallDep, RoomDep, SettingsDep
from app.web.pages import site_url

router = closed_router()


@router.post("/matches/{match_id}/abandon")
async def abandon(request: Request, room: RoomDep) -> Response:
    await room.run(partial(orders.abandon, [audited(request, "abandon", room.id)]))
    return see(request, f"admin/matches/{room.id}")


@router.post("/matches/{match_id}/delete")
async def delete(match_id: str, request: Request, hall: HallDep) -> Response:
    await hall.database.run(find, match_id)
    await hall.delete(match_id, [audited(request, "delete", match_id)])
    return see(request, "admin/audit")


@router.post("/matches/{match_id}/seats/{seat}/link")
async def new_seat_link(seat: int, request: Request, room: RoomDep, settings: SettingsDep) -> Response:
    """The token is in this answer and nowhere else, so there is no redirect."""
    token = new_credential()
    await room.run(partial(orders.relink, seat, token, [audited(request, "relink", room.id, seat)]))
    return show(
        request,
        "seat_link",
        match_id=room.id,
        name=room.view["seats"][seat]["name"],
        link=f"{site_url(request, settings)}/m/{room.id}#seat={token}",
        public_url=settings.public_url,
    )


@router.post("/matches/{match_id}/chat/{line}/remove")
async def remove_chat_line(
    match_id: str, line: Annotated[int, Path(ge=0, lt=2**31)], request: Request, hall: HallDep
) -> Response:
    def remove(connection: Connection) -> None:
        find(connection, match_id)
        if not chat.remove(connection, match_id, line):
            raise Refusal("admin_no_such_line")
        audited(request, "remove_chat", match_id, line)(connection)
        announce(connection, hall.database, "chat", [match_id])

    await hall.database.run(remove)
    if room := hall.rooms.get(match_id):
        await room.chat.refresh()
    return see(request, f"admin/matches/{match_id}#chat")


@router.post("/sign-out")
async def sign_out(request: Request, database: DatabaseDep) -> Response:
    def leave(connection: Connection) -> None:
        sessions.end(connection, request.state.session)
        audited(request, "sign_out")(connection)

    await database.run(leave)
    response = see(request, "admin")
    response.set_cookie(COOKIE, max_age=0, path=None)
    return response
