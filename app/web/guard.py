"""What every HTTP request passes: the checks on its origin and size, and the headers on its answer."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine.record import MAX_RECORD_BYTES
from app.rooms.refusal import Refusal
from app.web.errors import refuse
from app.web.identity import is_cross_site, token_of
from app.web.limits import BODY_BYTES

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # a room link is all that a stranger needs to watch
    "cache-control": "no-store",
}
_INDEXED = ("/", "/rules")
_UPLOADS = ("/upload", "/api/records")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        limit = BODY_BYTES + (MAX_RECORD_BYTES if path in _UPLOADS else 0)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if path not in _INDEXED:
                    headers.setdefault("x-robots-tag", "noindex")
            await send(message)

        app: ASGIApp = RequestBodyLimitMiddleware(self._app, limit)
        if (
            request.method not in ("GET", "HEAD", "OPTIONS")
            and is_cross_site(request)
            and not token_of(request)
        ):
            app = refuse(request, Refusal("cross_site"))
        elif int(request.headers.get("content-length", 0)) > limit:
            app = refuse(request, Refusal("too_large"))
        await app(scope, receive, send_with_headers)
