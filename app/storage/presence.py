"""Who the other processes see in a room. A row outlives a killed process by its expiry, no longer."""

from sqlalchemy import Connection, delete, insert, select, update

from app.storage.tables import PRESENCE, now

LIFETIME_MS = 15_000


def report(connection: Connection, match_id: str, process: str, seats: list[int], watching: int) -> None:
    connection.execute(delete(PRESENCE).where(PRESENCE.c.match_id == match_id, PRESENCE.c.process == process))
    if seats or watching:
        row = {"match_id": match_id, "process": process, "seats": seats, "watching": watching}
        connection.execute(insert(PRESENCE), row | {"expires_at": now() + LIFETIME_MS})


def elsewhere(connection: Connection, match_id: str, process: str) -> tuple[set[int], int]:
    rows = connection.execute(
        select(PRESENCE.c.seats, PRESENCE.c.watching).where(
            PRESENCE.c.match_id == match_id, PRESENCE.c.process != process, PRESENCE.c.expires_at > now()
        )
    ).all()
    return {seat for row in rows for seat in row.seats}, sum(row.watching for row in rows)


def renew(connection: Connection, process: str, match_ids: list[str]) -> tuple[set[str], set[str]]:
    """Keep our rows for these matches alive, and clear away the dead. Returns the matches of each."""
    ours = update(PRESENCE).where(PRESENCE.c.process == process, PRESENCE.c.match_id.in_(match_ids))
    ours = ours.values(expires_at=now() + LIFETIME_MS)
    renewed = set(connection.scalars(ours.returning(PRESENCE.c.match_id)))
    dead = delete(PRESENCE).where(PRESENCE.c.expires_at < now()).returning(PRESENCE.c.match_id)
    return renewed, set(connection.scalars(dead))
