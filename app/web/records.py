"""Replays, records as files, playing on from a position, and reviews."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from pydantic import Field

from app.engine.cards import CARDS, RECRUITS
from app.engine.record import BadRecord, read_record
from app.rooms.importing import Imported, import_record
from app.rooms.playing_on import play_on
from app.rooms.record import file_of
from app.rooms.refusal import Refusal
from app.rooms.replay import replay_of
from app.rooms.reviewer import Reviewer
from app.rooms.transcript import transcript_of
from app.storage.database import Database
from app.web.api import REFUSALS, Created, Level, Strict
from app.web.deps import DatabaseDep, HallDep, LimitsDep, RoomDep, SettingsDep
from app.web.errors import message_of, refuse
from app.web.language import language_of, translate
from app.web.pages import site_url
from app.web.templating import base_of, render


@asynccontextmanager
async def _lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
    yield {"reviewer": Reviewer()}


router = APIRouter(responses=REFUSALS, lifespan=_lifespan)

_RAW_BODY = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}
}


class Position(Strict):
    move: int = Field(ge=0, description="How many of the record's moves have been played")
    bots: list[Level | None] = Field([], max_length=5, description="By seat; null leaves one empty")


@router.api_route("/m/{match_id}/replay", methods=["GET", "HEAD"], include_in_schema=False)
async def replay_page(request: Request, room: RoomDep, settings: SettingsDep) -> Response:
    await room.catch_up()
    return render(
        request,
        "replay.html",
        match_id=room.id,
        view=room.view,
        public_url=settings.public_url,
        site_url=site_url(request, settings),
        cards={card.id: {"number": card.number, "copies": card.copies} for card in CARDS.values()},
        recruits=RECRUITS,
    )


@router.get("/api/matches/{match_id}/replay", response_model=dict[str, Any])
async def replay(request: Request, room: RoomDep, limits: LimitsDep) -> Response:
    limits.count(request, "replays")
    async with room.settled() as match:
        transcript = transcript_of(match)
    return Response(await asyncio.to_thread(replay_of, transcript), media_type="application/json")


@router.get("/api/matches/{match_id}/download", response_model=dict[str, Any])
async def download(room: RoomDep) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="el-grande-{room.id}.json"'}
    async with room.settled() as match:
        return Response(file_of(match), headers=headers, media_type="application/json")


@router.post("/api/matches/{match_id}/play-on", status_code=201)
async def play_on_from(
    position: Position, request: Request, room: RoomDep, hall: HallDep, limits: LimitsDep
) -> Created:
    limits.count(request, "rooms")
    if any(position.bots):
        limits.count_bot_work(request, "bots")
    return Created(id=await play_on(hall, room, position.move, position.bots))


@router.get("/api/matches/{match_id}/review")
async def review(request: Request, room: RoomDep, hall: HallDep) -> dict[str, Any]:
    reviewer: Reviewer = request.state.reviewer
    return await reviewer.progress(hall, room)


@router.post("/api/matches/{match_id}/review")
async def ask_for_review(request: Request, room: RoomDep, hall: HallDep, limits: LimitsDep) -> dict[str, Any]:
    reviewer: Reviewer = request.state.reviewer
    return await reviewer.progress(hall, room, partial(limits.count_bot_work, request, "reviews"))


@router.post(
    "/api/records",
    status_code=201,
    response_model=Created,
    responses={200: {"model": Created, "description": "It was already there"}},
    openapi_extra=_RAW_BODY,
)
async def store_record(
    request: Request, response: Response, database: DatabaseDep, limits: LimitsDep
) -> Created | Response:
    limits.count(request, "rooms")
    try:
        imported = await _import(request, database, await request.body())
    except BadRecord as error:
        return refuse(request, *_refusal(error))
    response.status_code = 201 if imported.new else 200
    return Created(id=imported.id)


@router.get("/upload", include_in_schema=False)
async def upload_page(request: Request) -> Response:
    return render(request, "replay-upload.html")


@router.post("/upload", include_in_schema=False)
async def upload(
    request: Request, database: DatabaseDep, limits: LimitsDep, file: UploadFile | None = None
) -> Response:
    limits.count(request, "rooms")
    try:
        imported = await _import(request, database, await file.read() if file else b"")
    except BadRecord as error:
        refusal, status = _refusal(error)
        return render(request, "replay-upload.html", status, message=message_of(request, refusal))
    return RedirectResponse(f"{base_of(request)}m/{imported.id}/replay", 303)


async def _import(request: Request, database: Database, data: bytes) -> Imported:
    def name_for(number: int) -> str:
        return translate(language_of(request), "replay.nameless", number=number)

    return await asyncio.to_thread(lambda: import_record(database, read_record(data), name_for))


def _refusal(error: BadRecord) -> tuple[Refusal, int]:
    return Refusal(f"record_{error.code}", **error.params), 413 if error.code == "too_large" else 422
