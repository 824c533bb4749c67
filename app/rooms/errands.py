"""Work in the background, whose failure is logged and harms nothing else."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from app.rooms.refusal import Refusal
from app.storage.database import Unavailable

log = logging.getLogger(__name__)

_running: set[asyncio.Task[Any]] = set()  # the event loop keeps only weak references


def start(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


async def stop_all() -> None:
    loop = asyncio.get_running_loop()
    tasks = [task for task in list(_running) if task.get_loop() is loop]
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    error = None if task.cancelled() else task.exception()
    # A refusal is an answer, and an unavailable database has been logged where it was found.
    if error and not isinstance(error, Refusal | Unavailable):
        log.error("background work failed", exc_info=error)
