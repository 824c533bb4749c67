"""What the dashboard counts."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from app.storage.tables import MATCHES, PRESENCE, now

DAY = 86_400_000

M = MATCHES.c


@dataclass(slots=True)
class Outcomes:
    statuses: Counter[str] = field(default_factory=Counter)
    # By player count: the wins of the start seat, of the seat after it, and so on. A shared win is split.
    wins: dict[int, list[float]] = field(default_factory=dict)


def outcomes(connection: Connection) -> Outcomes:
    found = Outcomes()
    groups = (M.winning_places, M.players, M.status)
    for places, players, status, count in connection.execute(select(*groups, func.count()).group_by(*groups)):
        found.statuses[status] += count
        if places:
            wins = found.wins.setdefault(players, [0.0] * players)
            for place in range(players):
                wins[place] += (places >> place & 1) * count / places.bit_count()
    return found


def usual_length(connection: Connection) -> int | None:
    """The median of the finished matches that were played here from their first move."""
    whole = (M.duration.is_not(None), M.status == "finished", M.origin.in_(("room", "rematch")))
    count = connection.scalar(select(func.count()).where(*whole)) or 0
    middle = select(M.duration).where(*whole).order_by(M.duration).offset(count // 2).limit(1)
    length: int | None = connection.scalar(middle)
    return length


def matches_a_day(connection: Connection, days: int) -> dict[int, int]:
    """By the start of each day in UTC, today last."""
    starts = [(now() // DAY - back) * DAY for back in reversed(range(days))]
    # One range of the index a day: grouping would sort every match.
    counts = [
        select(func.count()).where(M.created_at >= start, M.created_at < start + DAY).scalar_subquery()
        for start in starts
    ]
    return dict(zip(starts, connection.execute(select(*counts)).one(), strict=True))


def connections_elsewhere(connection: Connection, process: str) -> Counter[str]:
    """By match, as the other processes have reported them."""
    reports = select(PRESENCE.c.match_id, PRESENCE.c.seats, PRESENCE.c.watching).where(
        PRESENCE.c.process != process, PRESENCE.c.expires_at > now()
    )
    counts: Counter[str] = Counter()
    for match_id, seats, watching in connection.execute(reports):
        counts[match_id] += len(seats) + watching
    return counts
