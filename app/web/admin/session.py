"""The admin's session, and the routes that need one."""

import hashlib
import hmac
import secrets
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from sqlalchemy import Connection

from app.rooms.refusal import Refusal
from app.storage.admin import audit, password, sessions
from app.storage.writer import Also
from app.web.errors import refuse
from app.web.limits import address_of
from app.web.templating import base_of

COOKIE = "el_grande_admin"
SECONDS = 12 * 3600


def secret_of(connection: Connection, request: Request) -> str | None:
    """The password from the environment, or else the stored hash."""
    return request.state.settings.admin_password or password.stored(connection)


def digest_of(cookie: str, secret: str) -> str:
    """Bound to the password, so that changing it ends every session."""
    return hmac.new(cookie.encode(), secret.encode(errors="replace"), hashlib.sha256).hexdigest()


def form_token(request: Request) -> str:
    """Goes into every form. Another site can make the browser send the cookie, but cannot read it."""
    return hmac.new(request.cookies.get(COOKIE, "").encode(), b"form", hashlib.sha256).hexdigest()


async def open_session(request: Request) -> str | None:
    """Its digest, if the request is signed in."""

    def find(connection: Connection) -> str | None:
        secret = secret_of(connection, request)
        digest = secret and digest_of(request.cookies[COOKIE], secret)
        return digest if digest and sessions.is_open(connection, digest) else None

    return await request.state.hall.database.run(find) if COOKIE in request.cookies else None


def audited(
    request: Request, action: audit.Action, match_id: str | None = None, target: int | None = None
) -> Also:
    """The audit line, to be written in the transaction that does the deed."""
    return partial(audit.add, action=action, address=address_of(request), match_id=match_id, target=target)


def see(request: Request, path: str) -> Response:
    return RedirectResponse(base_of(request) + path, 303)


def path_of(request: Request) -> str:
    """Relative to the home page, with the query."""
    path: str = request.scope["path"].removeprefix(request.scope.get("root_path", "") + "/").lstrip("/")
    return f"{path}?{request.url.query}" if request.url.query else path


class ClosedRoute(APIRoute):
    """Checks the session, and the token of a form, before anything else of the request is read."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def closed(request: Request) -> Response:
            request.state.session = await open_session(request)
            if request.method == "GET":
                if not request.state.session:
                    return see(request, "admin?" + urlencode({"next": path_of(request)}))
            elif not request.state.session:
                return refuse(request, Refusal("admin_signed_out"), 403)
            elif not _is_ours(request, (await request.form(max_files=0)).get("csrf")):
                return refuse(request, Refusal("admin_stale_form"), 403)
            return await answer(request)

        return closed


def _is_ours(request: Request, token: object) -> bool:
    return secrets.compare_digest(str(token).encode(errors="replace"), form_token(request).encode())


def closed_router() -> APIRouter:
    return APIRouter(prefix="/admin", route_class=ClosedRoute)
