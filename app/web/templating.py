"""Jinja pages in the reader's language, with every URL relative to the page's <base>."""

from functools import cache, partial

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader

from app.resources import folder
from app.web import assets
from app.web.language import LANGUAGES, language_of, translate


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(folder("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(
        asset=assets.asset,
        assets_matching=assets.matching,
        scripts=assets.scripts,
        version=assets.version(),
        languages=LANGUAGES,
    )
    return jinja


def base_of(request: Request) -> str:
    """The way from this page up to the home page, which holds under any sub-path."""
    # The raw path, because the browser does not count an escaped slash as a level.
    path: str = request.scope["raw_path"].decode("latin-1")
    below = path.removeprefix(request.scope.get("root_path", "") + "/").removeprefix("/")
    return "../" * below.count("/") or "./"


def render(request: Request, template: str, status_code: int = 200, **context: object) -> Response:
    language = language_of(request)
    page = environment().get_template(template)
    html = page.render(
        context, request=request, base=base_of(request), language=language, t=partial(translate, language)
    )
    # Never reused without asking: the page names this release's scripts.
    headers = {"Cache-Control": "private, no-cache", "Vary": "Accept-Language, Cookie"}
    return HTMLResponse(html, status_code, headers)
