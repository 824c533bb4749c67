"""For whoever runs the server: is it up, and what is it doing."""

import secrets
from collections.abc import Iterator
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from sqlalchemy import select

from app.rooms.hall import Hall
from app.storage.tables import MATCHES
from app.web.deps import DatabaseDep, HallDep, SettingsDep
from app.web.identity import token_of

router = APIRouter()


@router.get("/healthz")
async def healthz(database: DatabaseDep) -> dict[str, str]:
    await database.run(lambda connection: connection.scalar(select(MATCHES.c.id).limit(1)))
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def metrics(request: Request, hall: HallDep, settings: SettingsDep) -> Response:
    token = settings.metrics_token
    if not token or not secrets.compare_digest((token_of(request) or "").encode(), token.encode()):
        raise HTTPException(404)
    from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest

    return Response(
        generate_latest(REGISTRY) + generate_latest(_Figures(hall)), media_type=CONTENT_TYPE_LATEST
    )


class _Figures:
    """Read when scraped, so that a move pays nothing for being counted."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    def collect(self) -> Iterator[Any]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily

        hall, writer = self._hall, self._hall.writer
        for family, name, meaning, value in (
            (GaugeMetricFamily, "rooms", "Rooms in memory", len(hall.rooms)),
            (GaugeMetricFamily, "connections", "Open sockets", hall.connections),
            (GaugeMetricFamily, "bot_jobs", "Bot jobs waiting or running", hall.pool.jobs),
            (CounterMetricFamily, "entries", "Log entries stored", writer.entries),
            (CounterMetricFamily, "commits", "Batches written", writer.commits),
            (CounterMetricFamily, "failed_commands", "Commands that could not be stored", writer.failures),
        ):
            metric = family(f"el_grande_{name}", meaning, labels=["process"])
            metric.add_metric([hall.database.process], value)
            yield metric
