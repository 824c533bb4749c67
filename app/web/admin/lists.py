"""The list of matches, its export, and the audit log."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse
from sqlalchemy import Connection

from app.storage.admin import audit, search
from app.storage.admin.search import Found
from app.web.admin import spreadsheet
from app.web.admin.filters import Filter
from app.web.admin.page import show
from app.web.admin.session import closed_router, see
from app.web.deps import DatabaseDep

EXPORT_BATCH = 500

router = closed_router()


@router.get("/")
async def with_slash(request: Request) -> Response:
    return see(request, "admin")


@router.get("/matches")
async def matches(request: Request, database: DatabaseDep, chosen: Annotated[Filter, Query()]) -> Response:
    page = await database.run(search.page, chosen.search(), chosen.page)
    return show(request, "matches", chosen=chosen, page=page)


@router.get("/matches.csv")
async def export(database: DatabaseDep, chosen: Annotated[Filter, Query()]) -> Response:
    def batch(connection: Connection, after: Found | None) -> tuple[str, Found | None]:
        found = search.batch(connection, chosen.search(), after, EXPORT_BATCH)
        return spreadsheet.lines(found), found[-1] if found else None

    async def parts() -> AsyncIterator[str]:
        yield spreadsheet.heading()
        text, last = await database.run(batch, None)
        while last:
            yield text
            text, last = await database.run(batch, last)

    headers = {"Content-Disposition": 'attachment; filename="el-grande-matches.csv"'}
    return StreamingResponse(parts(), media_type="text/csv", headers=headers)


@router.get("/audit")
async def audit_log(
    request: Request, database: DatabaseDep, page: Annotated[int, Query(ge=1)] = 1
) -> Response:
    return show(request, "audit", page=await database.run(audit.page, page))
