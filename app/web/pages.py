"""The pages that anyone may open."""

import re
import time
from datetime import timedelta
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse

from app.engine.board import BORDERS, TABLES
from app.engine.cards import CARDS, RECRUITS
from app.settings import Settings
from app.web.assets import files
from app.web.deps import HallDep, LimitsDep, RoomDep, SettingsDep
from app.web.identity import credential_of, is_https, keep_cookie
from app.web.language import COOKIE, LANGUAGES, language_of, translate
from app.web.templating import render

router = APIRouter(include_in_schema=False)
# Link checkers and some chat apps ask with HEAD first.
page = partial(router.api_route, methods=["GET", "HEAD"])

LONGEST_LINK = 400
LANGUAGE_KEPT = 400 * 24 * 3600
# Rooms stay open to crawlers: one that may not load a room never sees its noindex, and shows no link preview.
ROBOTS = "User-agent: *\nDisallow: /api/\nDisallow: /admin\n"


def site_url(request: Request, settings: Settings) -> str:
    address = settings.public_url or request.base_url.replace(scheme="https" if is_https(request) else "http")
    return str(address).rstrip("/")


def time_ago(language: str, milliseconds: int) -> str:
    from babel.dates import format_timedelta  # Slow to import, and needed only here.

    seconds = milliseconds / 1000 - time.time()
    if seconds > -60:
        return translate(language, "home.just_now")
    return format_timedelta(timedelta(seconds=seconds), add_direction=True, locale=language)


@page("/")
async def home_page(request: Request, hall: HallDep, settings: SettingsDep) -> Response:
    response = render(
        request,
        "home.html",
        matches=await hall.matches_of(credential_of(request)),
        ago=partial(time_ago, language_of(request)),
        site_url=site_url(request, settings),
    )
    keep_cookie(request, response)
    return response


@page("/m/{match_id}")
async def room_page(match_id: str, request: Request, room: RoomDep, settings: SettingsDep) -> Response:
    response = render(
        request,
        "room.html",
        match_id=match_id,
        view=room.view,
        public_url=settings.public_url,
        site_url=site_url(request, settings),
        cards={card.id: {"number": card.number, "copies": card.copies} for card in CARDS.values()},
        recruits=RECRUITS,
    )
    keep_cookie(request, response)
    return response


@page("/rules")
async def rules_page(request: Request, settings: SettingsDep) -> Response:
    return render(
        request,
        "rules.html",
        tables=TABLES,
        borders=BORDERS,
        cards=CARDS.values(),
        recruits=RECRUITS,
        site_url=site_url(request, settings),
    )


@page("/robots.txt")
async def robots() -> Response:
    return PlainTextResponse(ROBOTS)


@page("/preview.png")
async def preview_picture() -> Response:
    """Not under a version, because chat apps keep the address for longer than a release lasts."""
    return Response(files()["img/preview.png"], 200, {"Cache-Control": "public, max-age=86400"}, "image/png")


@router.put("/language/{code}")
async def switch_language(code: str, request: Request) -> Response:
    if code not in LANGUAGES:
        raise HTTPException(404)
    response = Response(status_code=204)
    response.set_cookie(COOKIE, code, max_age=LANGUAGE_KEPT, httponly=True, secure=is_https(request))
    return response


@router.post("/qr")
def qr_code(
    request: Request,
    limits: LimitsDep,
    link: Annotated[str, Body(embed=True, max_length=LONGEST_LINK, pattern="^https?://")],
) -> dict[str, int | str]:
    """A QR code as an SVG path to stroke. The link comes in the body because it may hold a seat's token."""
    import segno  # Slow to import, and needed only here.

    limits.count(request, "qr")
    rows = segno.make_qr(link).matrix
    runs = ((y, *run.span()) for y, row in enumerate(rows) for run in re.finditer(b"\x01+", row))
    return {"size": len(rows), "path": "".join(f"M{start} {y}.5H{end}" for y, start, end in runs)}
