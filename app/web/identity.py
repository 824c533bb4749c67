"""Who is asking: a program's token or a browser's cookie, and from which site."""

from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.rooms.doors import new_credential

COOKIE = "el_grande_browser"
_COOKIE_SECONDS = 400 * 86_400  # the longest that browsers allow
_CREDENTIAL_LENGTH = len(new_credential())


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def browser_of(connection: HTTPConnection) -> str | None:
    """One cookie holds all of a browser's seats. It is only ever a value of the kind that we hand out."""
    cookie = connection.cookies.get(COOKIE, "")
    return cookie if len(cookie) == _CREDENTIAL_LENGTH and cookie.isascii() else None


def credential_of(connection: HTTPConnection) -> str | None:
    return token_of(connection) or browser_of(connection)


def keep_cookie(request: HTTPConnection, response: Response, browser: str | None = None) -> None:
    """Set the browser's cookie, or renew the one that it has."""
    if browser := browser or browser_of(request):
        response.set_cookie(
            COOKIE, browser, _COOKIE_SECONDS, secure=is_https(request), httponly=True, samesite="lax"
        )


def is_https(connection: HTTPConnection) -> bool:
    """Also behind a proxy that does not say so, where the browser or the public address does."""
    secure = f"https://{connection.headers.get('host')}"
    told = (connection.headers.get("origin"), _public_origin(connection))
    return connection.scope["scheme"] in ("https", "wss") or secure in told


def is_cross_site(connection: HTTPConnection) -> bool:
    """Browsers send an Origin with every socket and every change; programs need not."""
    origin = connection.headers.get("origin")
    if origin is None or origin == _public_origin(connection):
        return False
    host = connection.headers.get("host", "").lower()
    schemes = ("https",) if connection.scope["scheme"] in ("https", "wss") else ("http", "https")
    return origin.lower() not in [f"{scheme}://{host}" for scheme in schemes]


def _public_origin(connection: HTTPConnection) -> str | None:
    public_url = connection.state.settings.public_url
    return "{0.scheme}://{0.netloc}".format(urlsplit(public_url)) if public_url else None
