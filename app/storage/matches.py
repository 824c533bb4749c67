"""Whole matches: storing, finding and deleting them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, ScalarSelect, bindparam, delete, func, insert, select, update

from app.storage import log
from app.storage.log import Entry
from app.storage.tables import KEYS, MATCHES, MOVES, SEATS


@dataclass(frozen=True, slots=True)
class Listing:
    """The columns and seat rows that follow from a match's log."""

    columns: dict[str, Any]
    seats: list[dict[str, Any]]


_ONE = select(MATCHES).where(MATCHES.c.id == bindparam("id"))


def create(
    connection: Connection, columns: dict[str, Any], listing: Listing, entries: Sequence[Entry]
) -> None:
    connection.execute(insert(MATCHES), columns | listing.columns)
    _insert_seats(connection, columns["id"], listing)
    log.append(connection, [(columns["id"], entries)])


def relist(connection: Connection, match_id: str, listing: Listing) -> None:
    connection.execute(update(MATCHES).where(MATCHES.c.id == match_id), listing.columns)
    connection.execute(delete(SEATS).where(SEATS.c.match_id == match_id))
    _insert_seats(connection, match_id, listing)


def mark_bot_due(connection: Connection, match_id: str, due: bool) -> None:
    connection.execute(update(MATCHES).where(MATCHES.c.id == match_id), {"bot_due": due})


def _insert_seats(connection: Connection, match_id: str, listing: Listing) -> None:
    rows = [seat | {"match_id": match_id} for seat in listing.seats]
    if rows:
        connection.execute(insert(SEATS), rows)


def load(connection: Connection, match_id: str) -> tuple[Row[Any], list[Entry]] | None:
    row = connection.execute(_ONE, {"id": match_id}).first()
    return (row, log.entries_after(connection, match_id) or []) if row else None


def remove(connection: Connection, match_id: str) -> None:
    connection.execute(delete(MATCHES).where(MATCHES.c.id == match_id))


def remove_unstarted(connection: Connection, created_before: int) -> list[str]:
    expired = delete(MATCHES).where(MATCHES.c.status == "waiting", MATCHES.c.created_at < created_before)
    return list(connection.scalars(expired.returning(MATCHES.c.id)))


def with_bot_due(connection: Connection) -> list[str]:
    return list(connection.scalars(select(MATCHES.c.id).where(MATCHES.c.bot_due == True)))  # noqa: E712


def _of_last_entry(column: str) -> ScalarSelect[int]:
    entries = select(MOVES.c[column]).where(MOVES.c.match_id == MATCHES.c.id)
    return entries.order_by(MOVES.c.seq.desc()).limit(1).scalar_subquery()


def held_by(connection: Connection, digest: str, limit: int) -> list[tuple[Row[Any], list[str]]]:
    """A browser's matches with their players' names: those still on first, then the latest."""
    last_move_at = func.coalesce(_of_last_entry("at"), MATCHES.c.created_at).label("last_move_at")
    rows = connection.execute(
        select(MATCHES, KEYS.c.seat, last_move_at, _of_last_entry("seq").label("seq"))
        .join(KEYS)
        .where(KEYS.c.digest == digest)
        .order_by(MATCHES.c.ended_at.is_not(None), last_move_at.desc())
        .limit(limit)
    ).all()
    names: dict[str, list[str]] = {row.id: [] for row in rows}
    seats = select(SEATS.c.match_id, SEATS.c.name).where(SEATS.c.match_id.in_(names)).order_by(SEATS.c.seat)
    for match_id, name in connection.execute(seats):
        names[match_id].append(name)
    return [(row, names[row.id]) for row in rows]
