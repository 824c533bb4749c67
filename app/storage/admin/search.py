"""Finding matches. Only an index is scanned, and the rows are then read for one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select, tuple_

from app.storage.admin.derived import folded
from app.storage.admin.paging import Page
from app.storage.tables import FAULTS, MATCHES, SEATS

PAGE_SIZE = 50

M = MATCHES.c


@dataclass(frozen=True, slots=True)
class Search:
    status: str | None = None  # or "broken"
    name: str | None = None
    since: int | None = None
    before: int | None = None
    players: int | None = None
    bots: bool | None = None
    by_length: bool = False
    descending: bool = True


class Found(NamedTuple):
    match: Row[Any]
    seats: list[Row[Any]]


def page(connection: Connection, search: Search, number: int) -> Page:
    """Matches that have no length yet come last in both orders by length."""
    key = M.duration if search.by_length else M.created_at
    counting = select(func.count(), func.count(key)).where(*_conditions(search))
    total, with_key = connection.execute(counting).one()
    found = Page(number, PAGE_SIZE, total)
    # Adding zero keeps SQLite from choosing the index by date and then sorting all that it finds.
    steered = search.by_length and connection.dialect.name == "sqlite"
    chosen = _conditions(search, M.created_at + 0 if steered else M.created_at)
    ids: list[str] = []
    start = found.offset
    for part, size in ((key.is_not(None), with_key), (key.is_(None), total - with_key)):
        wanted = range(size)[max(0, start) : max(0, start + found.size)]
        start -= size
        if wanted:
            # Skipping rows is the whole cost of a deep page, so come from the nearer end.
            backwards = wanted.start > size - wanted.stop
            order = _order(key, descending=search.descending != backwards)
            query = select(M.id).where(part, *chosen).order_by(*order).limit(len(wanted))
            some = list(connection.scalars(query.offset(size - wanted.stop if backwards else wanted.start)))
            ids += reversed(some) if backwards else some
    found.rows = read(connection, ids)
    return found


def batch(connection: Connection, search: Search, after: Found | None, limit: int) -> list[Found]:
    """The matches that follow `after` by date. Each batch stands alone, so an export holds no lock."""
    chosen = _conditions(search)
    if after:
        place, last = tuple_(M.created_at, M.id), tuple_(after.match.created_at, after.match.id)
        chosen.insert(0, place < last if search.descending else place > last)
    order = _order(M.created_at, descending=search.descending)
    return read(
        connection, connection.scalars(select(M.id).where(*chosen).order_by(*order).limit(limit)).all()
    )


def _order(key: ColumnElement[int], *, descending: bool) -> list[ColumnElement[Any]]:
    return [key.desc(), M.id.desc()] if descending else [key, M.id]


def _conditions(search: Search, created_at: ColumnElement[int] = M.created_at) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = []
    if search.status == "broken":
        conditions.append(M.id.in_(select(FAULTS.c.match_id)))
    elif search.status:
        conditions.append(M.status == search.status)
    if search.since is not None:
        conditions.append(created_at >= search.since)
    if search.before is not None:
        conditions.append(created_at < search.before)
    if search.players:
        conditions.append(M.players == search.players)
    if search.bots is not None:
        conditions.append(M.bots > 0 if search.bots else M.bots == 0)
    if search.name:
        conditions.append(M.search_names.contains(folded(search.name), autoescape=True))
    return conditions


def read(connection: Connection, ids: Sequence[str]) -> list[Found]:
    broken = FAULTS.c.match_id.is_not(None).label("broken")
    rows = connection.execute(select(MATCHES, broken).outerjoin(FAULTS).where(M.id.in_(ids))).all()
    found = {row.id: Found(row, []) for row in rows}
    seats = select(SEATS).where(SEATS.c.match_id.in_(found)).order_by(SEATS.c.match_id, SEATS.c.seat)
    for seat in connection.execute(seats).all():
        found[seat.match_id].seats.append(seat)
    return [found[match_id] for match_id in ids if match_id in found]
