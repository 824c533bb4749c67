"""Matches as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

from app.storage.admin.search import Found
from app.web.admin.page import iso

_SEATS = range(5)
_STORED = ("id", "status", "origin", "players", "rounds", "veto", "castillo", "bots", "start_seat")
_TIMES = ("created_at", "started_at", "ended_at")
_OF_SEAT = ("name", "bot", "score", "won")
_HEADINGS = (*_STORED, *_TIMES, *(f"{column}_{seat}" for seat in _SEATS for column in _OF_SEAT))
_stored, _times = attrgetter(*_STORED), attrgetter(*_TIMES)
_MONTHS = "jan|feb|m[aä]r|mrz|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"[\W\d]|(true|false|wahr|falsch)$|({_MONTHS})[a-z]*\W*\d", re.IGNORECASE)
# Where a semicolon separates cells, as in German, a formula could also begin after one.
_FORMULA_WITHIN = re.compile(r';(?=[\s"]*[-+=@])')


def as_text(name: str) -> str:
    return ("'" if _NOT_TEXT.match(name) else "") + _FORMULA_WITHIN.sub(";'", name)


def heading() -> str:
    return "\ufeff" + _lines([_HEADINGS])  # without the mark, Excel does not read UTF-8


def lines(matches: Iterable[Found]) -> str:
    return _lines(map(_cells, matches))


def _cells(found: Found) -> list[object]:
    match = found.match
    scores, winners, ended = dict(enumerate(match.scores)), match.winners, match.ended_at
    seats: list[tuple[object, ...]] = [(None,) * len(_OF_SEAT)] * len(_SEATS)
    for seat in found.seats:
        number = seat.seat
        outcome = (scores.get(number), int(number in winners)) if ended else (None, None)
        seats[number] = (as_text(seat.name), seat.bot, *outcome)
    return [*_stored(match), *[at and iso(at) for at in _times(match)], *chain.from_iterable(seats)]


def _lines(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
