"""The columns of a match that are kept only so that the console can search, sort and count quickly."""

import unicodedata
from typing import Any

_SEARCHED = 100  # code points of a name: five such names still fit an entry of a PostgreSQL index


def folded(text: str) -> str:
    """Without case and accents. Done here, because SQLite folds only ASCII."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cc"))[:_SEARCHED]


def derived(columns: dict[str, Any], seats: list[dict[str, Any]]) -> dict[str, Any]:
    start, end, first = columns["started_at"], columns["ended_at"], columns["start_seat"]
    places = [] if first is None else [(seat - first) % len(seats) for seat in columns["winners"]]
    return {
        "search_names": "\n".join(folded(seat["name"]) for seat in seats),
        "duration": None if start is None or end is None else end - start,
        "winning_places": sum(1 << place for place in places),
    }
