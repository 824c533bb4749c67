"""Replaying every stored log. Each request does a little and the page asks for more, so any process can."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import Form, Request, Response

from app.rooms.refusal import Refusal
from app.storage.admin import faults
from app.web.admin.inspection import inspect
from app.web.admin.page import show
from app.web.admin.session import closed_router
from app.web.deps import DatabaseDep

SECONDS = 1.0
AT_MOST = 1_000

router = closed_router()


@router.post("/check")
async def check(
    request: Request, database: DatabaseDep, after: Annotated[str, Form(pattern="^[A-Za-z0-9]*$")] = ""
) -> Response:
    until = time.monotonic() + SECONDS
    for match_id in await database.run(faults.to_check, after, AT_MOST):
        with suppress(Refusal):  # deleted meanwhile
            await database.run(inspect, match_id)
        after = match_id
        if time.monotonic() > until:
            break
    done, total = await database.run(faults.progress, after)
    return show(
        request, "check", after=after, done=done, total=total, broken=await database.run(faults.count)
    )
