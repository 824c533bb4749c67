"""The HTTP operations on a match."""

from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Options
from app.rooms import doors, orders
from app.rooms.chronicle import encode
from app.rooms.record import record_of
from app.rooms.refusal import Refusal
from app.rooms.seating import Colour
from app.web.deps import CallerDep, DatabaseDep, HallDep, LimitsDep, RoomDep
from app.web.errors import Refused
from app.web.identity import browser_of, credential_of, keep_cookie

REFUSALS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refused}, 503: {"model": Refused}}

router = APIRouter(prefix="/api/matches", responses=REFUSALS)

Level = Literal["easy", "medium", "strong"]


class Strict(BaseModel):
    """A misspelt option is an error, not a default."""

    model_config = ConfigDict(strict=True, extra="forbid")


class NewMatch(Strict):
    players: int = Field(2, ge=2, le=5)
    rounds: Literal[9, 6] = 9
    veto: bool = True
    castillo: Literal["closed", "open"] = "closed"
    hints: bool = False
    dummy_colour: Colour | None = None
    bots: list[Level] = Field([], max_length=5)


class NewSeat(Strict):
    name: str
    colour: Colour | None = None
    dummy_colour: Colour | None = None
    key: str | None = Field(None, min_length=22, max_length=500)


class NewBot(Strict):
    level: Level


class Created(BaseModel):
    id: str


class Seated(BaseModel):
    seat: int


class Token(Strict):
    token: str


class SeatWithToken(Seated):
    token: str


@router.post("", status_code=201)
async def create_match(
    request: Request, hall: HallDep, limits: LimitsDep, new: Annotated[NewMatch | None, Body()] = None
) -> Created:
    new = new or NewMatch.model_validate({})
    limits.count(request, "rooms")
    if new.bots:
        limits.count_bot_work(request, "bots")
    options = Options(new.players, int(new.rounds), new.veto, new.castillo)
    return Created(
        id=await hall.create(options, hints=new.hints, dummy_colour=new.dummy_colour, bots=new.bots)
    )


@router.post("/{match_id}/seats", status_code=201)
async def take_seat(
    new: NewSeat,
    request: Request,
    response: Response,
    room: RoomDep,
    database: DatabaseDep,
    limits: LimitsDep,
) -> SeatWithToken:
    limits.count(request, "seats")
    browser = browser_of(request) or doors.new_credential()
    seat, token = await doors.join(
        room,
        database,
        new.name,
        colour=new.colour,
        dummy_colour=new.dummy_colour,
        key=new.key,
        browser=browser,
    )
    keep_cookie(request, response, browser)
    return SeatWithToken(seat=seat, token=token)


@router.post("/{match_id}/bots", status_code=201)
async def seat_bot(
    new: NewBot, request: Request, room: RoomDep, caller: CallerDep, limits: LimitsDep
) -> Seated:
    limits.count_bot_work(request, "bots")
    entries = await room.run(partial(orders.add_bot, caller, new.level))
    return Seated.model_validate({"seat": entries[0].actor})


@router.delete("/{match_id}/seats/{seat}", status_code=204)
async def give_up_seat(seat: int, room: RoomDep, caller: CallerDep) -> None:
    await room.run(partial(orders.leave, caller, seat))


@router.post("/{match_id}/seat-links", status_code=201)
async def make_seat_link(
    request: Request, room: RoomDep, caller: CallerDep, database: DatabaseDep, limits: LimitsDep
) -> Token:
    if caller.seat is None:
        raise Refusal("not_seated")
    limits.count(request, "seats")
    token = doors.new_credential()
    await doors.claim(room, database, credential_of(request), token)
    return Token(token=token)


@router.post("/{match_id}/claim")
async def claim_seat(
    link: Token, request: Request, response: Response, room: RoomDep, database: DatabaseDep, limits: LimitsDep
) -> Seated:
    limits.count(request, "seats")
    browser = browser_of(request) or doors.new_credential()
    seat = await doors.claim(room, database, link.token, browser)
    keep_cookie(request, response, browser)
    return Seated(seat=seat)


@router.post("/{match_id}/resign", status_code=204)
async def resign(room: RoomDep, caller: CallerDep) -> None:
    await room.run(partial(orders.resign, caller))


@router.post("/{match_id}/rematch", status_code=201)
async def rematch(request: Request, room: RoomDep, caller: CallerDep, limits: LimitsDep) -> Created:
    limits.count(request, "rooms")
    return Created(id=await doors.rematch(room, caller))


@router.get("/{match_id}/record", response_model=dict[str, Any])
async def record(room: RoomDep) -> Response:
    async with room.settled() as match:
        return Response(encode(record_of(match)), media_type="application/json")
