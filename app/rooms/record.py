"""A match as a record, with its secrets masked until it ends."""

from dataclasses import asdict
from typing import Any

from app.engine import Move
from app.engine.record import FORMAT
from app.rooms.match import Match


def shown_moves(match: Match) -> list[Move]:
    """The text of each move that stands, as everyone may read it."""
    moves = [standing.move for standing in match.moves]
    if match.ended:
        return moves
    # Discs that wait to be shown are always the last moves.
    shown = len(moves) - sum(disc is not None for disc in match.state.discs)
    moves[shown:] = ["disc ?"] * (len(moves) - shown)
    return ["retrieve ?" if move.startswith("retrieve ") else move for move in moves]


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
    record |= seating
    record["moves"] = [
        {"by": standing.by, "move": move} | ({"bot": True} if standing.bot else {})
        for standing, move in zip(match.moves, shown_moves(match), strict=True)
    ]
    return record
