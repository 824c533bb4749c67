"""A record's optional keys. One that is malformed counts as absent: the moves are what matters."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from app.engine import CHANCE, Seat
from app.engine.record import Record, resignations, verify
from app.rooms import stored
from app.rooms.refusal import Refusal
from app.rooms.seating import BOT_NAMES, COLOURS, STAND_IN, Player
from app.rooms.text import NAME_LENGTH, clean_name
from app.rooms.transcript import Transcript
from app.rooms.undo import Standing
from app.storage.tables import now

_SHORTEST_ID = 16  # an id becomes a room link, which must not be guessable
_DAY_MS = 24 * 3600 * 1000


def read_transcript(record: Record) -> Transcript:
    """Raises `BadRecord` unless the moves are legal. A player without a usable name has an empty one."""
    document, options = record.document, record.options
    state = verify(record)
    resigned = resignations(record, state)
    seats = _by_seat(document.get("seats"), options.players)
    names = _by_seat(document.get("names"), options.players)
    started = bool(record.moves or resigned) or "seats" not in document
    given = [
        (seat if isinstance(seat, dict) else {"name": seat or name}) if seat or started else None
        for seat, name in zip(seats, names, strict=True)
    ]
    dummy_colour = document.get("dummy_colour") if options.players == 2 else None
    players = _players(given, resigned, dummy_colour)
    taken = [player.colour for player in players if player]
    moves = tuple(
        Standing(by, move, by != CHANCE and entry.get("bot") is True)
        for (by, move), entry in zip(record.moves, document["moves"], strict=True)
    )
    usable = dummy_colour in COLOURS and dummy_colour not in taken
    return Transcript(options, players, dummy_colour if usable else None, moves, state.over, ended=True)


def read_id(record: Record) -> str | None:
    given = record.document.get("id")
    return given if isinstance(given, str) and len(given) >= _SHORTEST_ID and stored.is_id(given) else None


def read_times(record: Record) -> tuple[int, int]:
    """When the match started and ended; failing that, now."""
    started, ended = (_instant(record.document.get(key)) for key in ("started", "ended"))
    ended = ended or started or now()
    return min(started or ended, ended), ended


def _by_seat(given: object, players: int) -> list[Any]:
    return (given + [None] * players)[:players] if isinstance(given, list) else [None] * players


def _players(
    given: list[dict[str, Any] | None], resigned: list[Seat], dummy_colour: object
) -> tuple[Player | None, ...]:
    # Spare colours are dealt from those that nobody asks for.
    wanted = [dummy_colour, *(seat.get("colour") for seat in given if seat)]
    spare = [colour for colour in COLOURS if colour not in wanted]
    players: list[Player | None] = []
    for number, seat in enumerate(given):
        if seat is None:
            players.append(None)
            continue
        name, colour = _name(seat.get("name")), seat.get("colour")
        bot = seat.get("bot") if seat.get("bot") in tuple(BOT_NAMES) else None
        # With two players a resignation decides the match, and only `result` may say that.
        left = number in resigned or (len(given) > 2 and seat.get("resigned") is True)
        if bot and not left:
            players.append(Player(name or BOT_NAMES[bot], bot=bot))
            continue
        if colour not in COLOURS or any(other and other.colour == colour for other in players):
            colour = spare.pop(0)
        players.append(Player(name, colour, bot and STAND_IN, left))
    return tuple(players)


def _name(given: object) -> str:
    if isinstance(given, str):
        for name in (given, given.strip()[:NAME_LENGTH]):
            with suppress(Refusal):
                return clean_name(name)
    return ""


def _instant(given: Any) -> int | None:
    try:
        moment = datetime.fromisoformat(given)
    except (TypeError, ValueError):
        return None
    milliseconds = round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
    return milliseconds if 0 < milliseconds < now() + _DAY_MS else None
