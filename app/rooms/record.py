"""A match as a record, with its secrets masked until it ends."""

import json
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from app.engine import Move
from app.engine.record import FORMAT
from app.rooms.match import Match


def masked(move: Move) -> Move:
    verb = move.partition(" ")[0]
    return f"{verb} ?" if verb in ("disc", "retrieve") else move


def shown_moves(match: Match) -> list[Move]:
    """The text of each move that stands, as everyone may read it."""
    moves = [standing.move for standing in match.moves]
    if match.ended:
        return moves
    # Discs that wait to be shown are always the last moves.
    shown = len(moves) - sum(disc is not None for disc in match.state.discs)
    return [move if n < shown and move.startswith("disc ") else masked(move) for n, move in enumerate(moves)]


def record_of(match: Match) -> dict[str, Any]:
    seating = match.seating.view()
    record: dict[str, Any] = {
        "format": FORMAT,
        "options": asdict(match.options),
        "scores": match.state.scores[:],
    }
    if match.ended and not match.state.over:
        record["result"] = {
            "status": match.status,
            "winners": match.winners,
            "resigned": match.seating.resigned,
        }
    if match.ended:
        record |= {"id": match.id, "started": _instant(match.started_at), "ended": _instant(match.ended_at)}
    record |= seating
    record["moves"] = [
        {"by": standing.by, "move": move} | ({"bot": True} if standing.bot else {})
        for standing, move in zip(match.moves, shown_moves(match), strict=True)
    ]
    return record


def file_of(match: Match) -> bytes:
    """The record as a file, one move a line. It always has the id, so that `import` knows it again."""
    record = record_of(match) | {"id": match.id}
    moves = json.dumps(record.pop("moves"))[1:-1].replace("}, {", "},\n{")
    return f'{json.dumps(record)[:-1]}, "moves": [\n{moves}\n]}}\n'.encode()


def _instant(milliseconds: int | None) -> str | None:
    if milliseconds is None:
        return None
    return datetime.fromtimestamp(milliseconds / 1000, UTC).isoformat(timespec="milliseconds")
