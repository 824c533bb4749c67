"""The console's first page."""

from collections import Counter

from fastapi import Request, Response
from sqlalchemy import Connection

from app.rooms.hall import Hall
from app.storage.admin import faults, figures, search
from app.web.admin.page import show

DAYS = 30
BUSIEST = 10


async def dashboard(request: Request, hall: Hall) -> Response:
    here = Counter({room.id: len(room.audience.viewers) for room in hall.rooms.values()})

    def count(connection: Connection) -> Response:
        # Adding counters drops the rooms that nobody is in.
        live = here + figures.connections_elsewhere(connection, hall.database.process)
        outcomes = figures.outcomes(connection)
        return show(
            request,
            "dashboard",
            live=live,
            busiest=search.read(connection, [match_id for match_id, _ in live.most_common(BUSIEST)]),
            statuses=outcomes.statuses,
            wins=sorted(outcomes.wins.items()),
            usual_length=figures.usual_length(connection),
            days=figures.matches_a_day(connection, DAYS),
            broken=faults.count(connection),
        )

    return await hall.database.run(count)
