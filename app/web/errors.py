"""Refusals as answers: JSON for programs, a page for people, in the reader's language."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from app.rooms.refusal import Refusal
from app.storage.database import Unavailable
from app.web.language import language_of, translate
from app.web.templating import render

_CODES = {
    400: ("bad_request",),
    403: ("not_seated", "not_your_seat", "bad_seat_link", "cross_site"),
    404: ("no_such_match", "not_found"),
    405: ("wrong_method",),
    413: ("too_large",),
    422: ("invalid_request", "name_blank", "name_too_long", "too_many_bots", "no_dummy"),
    429: ("rate_limited", "too_many_connections", "bots_busy"),
    503: ("not_stored", "unconfirmed", "busy"),
}
# Any other refusal is a conflict with the state of the match.
_STATUS = {code: status for status, codes in _CODES.items() for code in codes}
_HTTP_CODES = {404: "not_found", 405: "wrong_method", 413: "too_large"}


class Refused(BaseModel):
    code: str
    message: str


def message_of(connection: HTTPConnection, refusal: Refusal) -> str:
    return translate(language_of(connection), f"error.{refusal.code}", **refusal.params)


def refuse(request: Request, refusal: Refusal, status: int | None = None) -> Response:
    status = status or _STATUS.get(refusal.code, 409)
    message = message_of(request, refusal)
    if "text/html" in request.headers.get("accept", "") and "/api/" not in request.scope["path"]:
        response = render(request, "error.html", status, message=message)
    else:
        response = JSONResponse({"code": refusal.code, "message": message}, status)
    if "seconds" in refusal.params:
        response.headers["Retry-After"] = str(refusal.params["seconds"])
    return response


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refusal(request: Request, error: Refusal) -> Response:
        return refuse(request, error)

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, error: Unavailable) -> Response:
        return refuse(request, Refusal(error.code))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        # Never the input itself, which may be a secret.
        problems = [f"{'.'.join(map(str, e['loc'][1:])) or 'body'}: {e['msg']}" for e in error.errors()[:5]]
        why = "; ".join(problems).encode(errors="replace").decode()
        return refuse(request, Refusal("invalid_request", why=why[:500]))

    @app.exception_handler(HTTPException)
    async def http(request: Request, error: HTTPException) -> Response:
        code = _HTTP_CODES.get(error.status_code, "bad_request")
        response = refuse(request, Refusal(code, why=error.detail), error.status_code)
        response.headers.update(error.headers or {})
        return response
