"""What a proxy changes: the sub-path, and forwarded headers, which count only from a trusted one."""

from typing import Any
from urllib.parse import urlsplit

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.settings import Settings


class BehindProxy(ProxyHeadersMiddleware):
    """Uvicorn reads the client's address and scheme. The Origin check needs the host as well."""

    def __init__(self, app: Any, settings: Settings) -> None:
        super().__init__(app, settings.trusted_proxies)
        self._sub_path = urlsplit(settings.public_url or "").path

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        scope["root_path"] = self._sub_path  # lets a proxy pass it on instead of stripping it
        client = scope.get("client")
        if client and client[0] in self.trusted_hosts:
            headers = scope["headers"]
            if host := dict(headers).get(b"x-forwarded-host"):
                others = [header for header in headers if header[0] != b"host"]
                scope["headers"] = [(b"host", host.split(b",")[0].strip()), *others]
        await super().__call__(scope, receive, send)
