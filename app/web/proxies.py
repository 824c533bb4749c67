"""Forwarded headers, which count only from a trusted proxy."""

from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


class BehindProxy(ProxyHeadersMiddleware):
    """Uvicorn reads the client's address and scheme. The Origin check needs the host as well."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        client = scope.get("client")
        if client and client[0] in self.trusted_hosts:
            headers = scope["headers"]
            if host := dict(headers).get(b"x-forwarded-host"):
                others = [header for header in headers if header[0] != b"host"]
                scope["headers"] = [(b"host", host.split(b",")[0].strip()), *others]
        await super().__call__(scope, receive, send)
