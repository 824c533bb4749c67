"""Signing in: the only admin routes that are open."""

import hashlib
import math
import secrets
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Connection

from app.rooms.doors import new_credential
from app.storage.admin import password as passwords
from app.storage.admin import sessions
from app.storage.tables import now
from app.web.admin import session
from app.web.admin.dashboard import dashboard
from app.web.admin.page import show
from app.web.deps import DatabaseDep, HallDep, SettingsDep
from app.web.identity import is_https
from app.web.limits import address_of

ATTEMPTS = 10
ATTEMPT_SECONDS = 600

router = APIRouter(prefix="/admin")


@router.api_route("", methods=["GET", "HEAD"])
async def front(
    request: Request, hall: HallDep, onward: Annotated[str, Query(alias="next")] = ""
) -> Response:
    if await session.open_session(request):
        return await dashboard(request, hall)
    return show(request, "sign_in", onward=onward)


@router.post("/sign-in")
async def sign_in(
    request: Request,
    database: DatabaseDep,
    settings: SettingsDep,
    password: Annotated[str, Form()] = "",
    onward: Annotated[str, Form(alias="next")] = "",
) -> Response:
    address = address_of(request)
    # Counted before it is checked, so that guesses sent all at once get no further than guesses in turn.
    attempts, until = await database.run(sessions.count_attempt, address, ATTEMPT_SECONDS)
    if attempts > ATTEMPTS:
        seconds = max(1, math.ceil((until - now()) / 1000))
        response = show(request, "sign_in", 429, onward=onward, minutes=math.ceil(seconds / 60))
        response.headers["Retry-After"] = str(seconds)
        return response
    secret = await database.run(session.secret_of, request)
    fits = _is_same if settings.admin_password else passwords.fits
    if secret is None or not await run_in_threadpool(fits, password, secret):
        return show(request, "sign_in", 403, onward=onward, wrong=True)
    cookie = new_credential()

    def admit(connection: Connection) -> None:
        sessions.forget_attempts(connection, address)
        sessions.begin(connection, session.digest_of(cookie, secret), session.SECONDS)
        session.audited(request, "sign_in")(connection)

    await database.run(admit)
    response = session.see(request, onward if onward.startswith("admin/") else "admin")
    # Without a path, the browser keeps it for the folder of this address: /admin, under any sub-path.
    response.set_cookie(
        session.COOKIE, cookie, session.SECONDS, path=None, secure=is_https(request), httponly=True
    )
    return response


def _is_same(given: str, password: str) -> bool:
    """Compares hashes, so that not even the length shows in the time taken."""
    first, second = (hashlib.sha256(text.encode(errors="replace")).digest() for text in (given, password))
    return secrets.compare_digest(first, second)
