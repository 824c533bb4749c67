"""Puts the server together."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from app.rooms.hall import Hall
from app.rooms.steward import Steward
from app.settings import Settings
from app.storage.database import Database
from app.web import admin, api, assets, health, pages, records
from app.web.errors import answer_errors
from app.web.guard import Guard
from app.web.limits import Limits
from app.web.proxies import BehindProxy
from app.web.socket import Sockets


def create_app(settings: Settings) -> FastAPI:
    """The HTTP part, for a database that has been migrated."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, Any]]:
        database = Database(settings.database_url)
        hall = Hall(database, bot_workers=settings.bot_workers)
        Steward(hall).start()
        _calm_the_collector()
        # A move needs the GIL several times, and would wait 5 ms each time for a thread that replays a log.
        sys.setswitchinterval(0.0005)
        try:
            yield {"hall": hall, "settings": settings, "limits": Limits(enabled=settings.rate_limits)}
        finally:
            await hall.close()
            database.close()

    app = FastAPI(
        title="El Grande online",
        lifespan=lifespan,
        # These would load scripts from a third party, or redirect to an address that a proxy has changed.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    for module in (api, health, admin, pages, records, assets):
        app.include_router(module.router)
    answer_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard)
    return app


def create_server() -> BehindProxy:
    """What `serve` runs. Sockets turn off before FastAPI, since each frame would pass all its middleware."""
    settings = Settings()
    return BehindProxy(Sockets(create_app(settings)), settings)


def _calm_the_collector() -> None:
    """A full collection stops every room at once. Play makes few cycles, so look for them seldom."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    gc.enable()
