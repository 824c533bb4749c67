"""What routes ask for."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, Request

from app.rooms.hall import Hall
from app.rooms.room import Caller, Room
from app.settings import Settings
from app.storage.database import Database
from app.web.identity import credential_of
from app.web.limits import Limits

# All async, since FastAPI would send a plain function through its thread pool.


async def _hall(request: Request) -> Hall:
    hall: Hall = request.state.hall
    return hall


async def _database(request: Request) -> Database:
    return (await _hall(request)).database


async def _settings(request: Request) -> Settings:
    settings: Settings = request.state.settings
    return settings


async def _limits(request: Request) -> Limits:
    limits: Limits = request.state.limits
    return limits


async def _room(match_id: str, request: Request) -> AsyncIterator[Room]:
    room = await (await _hall(request)).room(match_id)
    with room.in_use():
        yield room


HallDep = Annotated[Hall, Depends(_hall)]
DatabaseDep = Annotated[Database, Depends(_database)]
SettingsDep = Annotated[Settings, Depends(_settings)]
LimitsDep = Annotated[Limits, Depends(_limits)]
RoomDep = Annotated[Room, Depends(_room)]


async def _caller(request: Request, room: RoomDep) -> Caller:
    return await room.identify(credential_of(request))


CallerDep = Annotated[Caller, Depends(_caller)]
