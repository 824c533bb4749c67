"""Between a match in memory and its rows."""

import logging
import secrets
import string
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Row

from app.engine import Options
from app.engine.notation import argument
from app.rooms.match import Match, commands_in
from app.rooms.refusal import Refusal
from app.storage import matches
from app.storage.admin.derived import derived
from app.storage.log import Entry
from app.storage.matches import Listing
from app.storage.tables import now

RULES_VERSION = 1

_ID_LETTERS = string.ascii_letters + string.digits  # a chat app never cuts these off a link
_ID_LENGTH = 16  # 95 bits

log = logging.getLogger(__name__)


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))


def is_id(text: str) -> bool:
    return len(text) <= 64 and text.isascii() and text.isalnum()


def listing(match: Match) -> Listing:
    first = next((move for _, move, _ in match.moves if move.startswith("first ")), None)
    seats = [
        {"seat": seat, "name": player["name"], "colour": player["colour"], "bot": player["bot"]}
        for seat, player in enumerate(match.seating.view()["seats"])
        if player
    ]
    columns = {
        "status": match.status,
        "bots": sum(seat["bot"] is not None for seat in seats),
        "bot_due": match.bot_due() is not None,
        "start_seat": int(argument(first)) if first else None,
        "started_at": match.started_at,
        "ended_at": match.ended_at,
        "scores": match.state.scores[:],
        "winners": match.winners,
    }
    return Listing(columns | derived(columns, seats), seats)


def store_new(
    connection: Connection, match: Match, entries: list[Entry], origin: str, fingerprint: str | None = None
) -> None:
    """Store a match that was built in memory from `entries`."""
    columns = asdict(match.options) | {
        "id": match.id,
        "created_at": now(),
        "origin": origin,
        "fingerprint": fingerprint,
        "rules_version": RULES_VERSION,
        "hints": match.hints,
    }
    matches.create(connection, columns, listing(match), entries)


def rebuild(row: Row[Any], entries: Iterable[Entry]) -> Match:
    match = Match(row.id, Options(row.players, row.rounds, row.veto, row.castillo), hints=row.hints)
    follow(match, commands_in(entries))
    return match


def follow(match: Match, commands: Iterable[list[Entry]]) -> None:
    try:
        for command in commands:
            match.apply(command)
    except (ValueError, LookupError, AssertionError) as error:
        log.error("match %s does not replay at entry %d: %s", match.id, match.seq, error)
        raise Refusal("match_broken", seq=match.seq, why=str(error)) from error


def read(connection: Connection, match_id: str) -> tuple[Row[Any], list[Entry]]:
    stored = matches.load(connection, match_id) if is_id(match_id) else None
    if stored is None:
        raise Refusal("no_such_match")
    return stored


def load(connection: Connection, match_id: str) -> Match:
    return rebuild(*read(connection, match_id))
