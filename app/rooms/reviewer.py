"""Works out reviews in the background, each once, however many people and processes ask."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Any

from sqlalchemy import exc

from app.engine import Options
from app.engine.record import Played
from app.rooms import errands
from app.rooms.hall import Hall
from app.rooms.refusal import Refusal
from app.rooms.room import Room
from app.storage import reviews
from app.storage.tables import now

# A worker renews its lease as it reports. When a server stops, the next to be asked starts the review again.
LEASE_MS = 6_000
REPORT_SECONDS = 1.0
MOST_AT_ONCE = 20


class Reviewer:
    def __init__(self) -> None:
        self._running = 0
        self._turn = asyncio.Lock()  # all reviews together take one of the bots' workers, a job at a time

    async def progress(self, hall: Hall, room: Room, ask: Callable[[], None] | None = None) -> dict[str, Any]:
        """With `ask`, which may refuse, a review that is missing or has failed is started."""
        async with room.settled() as match:
            if not match.ended:  # it would be a hint, and one that knows the secrets
                raise Refusal("not_over")
            options, moves = match.options, [(by, move) for by, move, _ in match.moves]
        review = await hall.database.run(reviews.read, room.id) or {"status": "none"}
        orphaned = review["status"] == "running" and review["until"] < now()
        if orphaned or (ask and review["status"] in ("none", "failed")):
            if self._running >= MOST_AT_ONCE:
                raise Refusal("bots_busy")
            if ask:
                ask()
            review = await self._start(hall, room.id, options, moves)
        return {key: value for key, value in review.items() if key not in ("worker", "until")}

    async def _start(
        self, hall: Hall, match_id: str, options: Options, moves: list[Played]
    ) -> dict[str, Any]:
        lease = {"status": "running", "done": 0, "total": 0, "worker": secrets.token_hex(8)}
        try:
            claimed = await hall.database.run(reviews.claim, match_id, _renewed(lease))
        except exc.IntegrityError:  # another request got there first
            claimed = False
        if claimed:
            self._running += 1
            errands.start(self._hold(hall, match_id, lease, self._judge(hall, options, moves, lease)))
        return lease

    async def _hold(
        self, hall: Hall, match_id: str, lease: dict[str, Any], judging: Awaitable[dict[str, Any]]
    ) -> None:
        """Keeps the lease while the work goes on, then stores the outcome."""
        work = asyncio.ensure_future(judging)
        try:
            while not (await asyncio.wait([work], timeout=REPORT_SECONDS))[0]:
                if not await hall.database.run(reviews.report, match_id, lease["worker"], _renewed(lease)):
                    return
            outcome = {"status": "failed"} if work.exception() else {"status": "done", **work.result()}
            await hall.database.run(reviews.report, match_id, lease["worker"], outcome)
            work.result()  # a failure goes to the log
        finally:
            work.cancel()
            self._running -= 1

    async def _judge(
        self, hall: Hall, options: Options, moves: list[Played], lease: dict[str, Any]
    ) -> dict[str, Any]:
        from app.bots import review

        jobs, results = await hall.pool.run(review.jobs, options, moves), []
        lease["total"] = len(jobs)
        for job in jobs:
            async with self._turn:
                results.append(await hall.pool.run(review.judge, options, moves, job))
            lease["done"] = len(results)
        return await hall.pool.run(review.summary, options, results)


def _renewed(lease: dict[str, Any]) -> dict[str, Any]:
    return lease | {"until": now() + LEASE_MS}
