"""The pages that anyone may open."""

from fastapi import APIRouter, Request, Response

from app.engine.cards import CARDS, RECRUITS
from app.web.deps import RoomDep, SettingsDep
from app.web.identity import keep_cookie
from app.web.templating import render

router = APIRouter(include_in_schema=False)


@router.get("/m/{match_id}")
async def room_page(match_id: str, request: Request, room: RoomDep, settings: SettingsDep) -> Response:
    response = render(
        request,
        "room.html",
        match_id=match_id,
        view=room.view,
        public_url=settings.public_url,
        cards={card.id: {"number": card.number, "copies": card.copies} for card in CARDS.values()},
        recruits=RECRUITS,
    )
    keep_cookie(request, response)
    return response
