"""Rendering a page of the console, with numbers and times as the reader writes them."""

import time

from fastapi import Request, Response

from app.web.admin.session import form_token
from app.web.language import language_of, translate
from app.web.templating import render


def iso(milliseconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(milliseconds // 1000))


class Formats:
    def __init__(self, language: str) -> None:
        self._language = language

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", translate(self._language, "admin.thousands"))

    def percent(self, share: float) -> str:
        return translate(self._language, "admin.percent", percent=round(share * 100))

    def length(self, milliseconds: int) -> str:
        minutes, seconds = divmod(max(0, milliseconds) // 1000, 60)
        hours, minutes = divmod(minutes, 60)
        days, hours = divmod(hours, 24)
        unit = "days" if days else "hours" if hours else "minutes" if minutes else "seconds"
        return translate(self._language, f"admin.length.{unit}", d=days, h=hours, m=minutes, s=seconds)

    def day(self, milliseconds: int) -> str:
        return time.strftime(translate(self._language, "admin.day_format"), time.gmtime(milliseconds // 1000))


def show(request: Request, template: str, status: int = 200, /, **context: object) -> Response:
    formats = Formats(language_of(request))
    response = render(
        request, f"admin/{template}.html", status, csrf=form_token(request), say=formats, iso=iso, **context
    )
    response.headers["Cache-Control"] = "no-store"  # the Back button shows nothing after signing out
    return response
