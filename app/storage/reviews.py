"""A match's review. While it is being worked out, its row is one worker's lease, and shows the progress."""

from typing import Any

from sqlalchemy import Connection, insert, or_, select, update

from app.storage.tables import REVIEWS, now

_REVIEW = REVIEWS.c.review


def read(connection: Connection, match_id: str) -> dict[str, Any] | None:
    review: dict[str, Any] | None = connection.scalar(select(_REVIEW).where(REVIEWS.c.match_id == match_id))
    return review


def claim(connection: Connection, match_id: str, lease: dict[str, Any]) -> bool:
    """Take on a review that nobody is working on. Of two first claims at once, one breaks the key."""
    if read(connection, match_id) is None:
        connection.execute(insert(REVIEWS), {"match_id": match_id, "review": lease})
        return True
    free = or_(_REVIEW["until"].as_float() < now(), _REVIEW["status"].as_string() == "failed")
    return _replace(connection, match_id, free, lease)


def report(connection: Connection, match_id: str, worker: str, review: dict[str, Any]) -> bool:
    """False if the lease has passed to another worker, or the match was deleted."""
    return _replace(connection, match_id, _REVIEW["worker"].as_string() == worker, review)


def _replace(connection: Connection, match_id: str, condition: Any, review: dict[str, Any]) -> bool:
    change = update(REVIEWS).where(REVIEWS.c.match_id == match_id, condition).values(review=review)
    return connection.execute(change).rowcount == 1
