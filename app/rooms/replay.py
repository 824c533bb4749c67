"""A match as a series of views. Until it has ended, they hold no more than a spectator saw."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from app.engine import CHANCE, Event
from app.engine.notation import argument
from app.engine.view import View, public_view
from app.rooms.chronicle import encode
from app.rooms.diff import diff
from app.rooms.match import NOTES, Match
from app.rooms.record import masked
from app.rooms.transcript import Transcript, retell


@lru_cache(maxsize=16)  # a room's whole audience asks for the same one when the match ends
def replay_of(transcript: Transcript) -> bytes:
    """The first position whole, then a patch for each of the others."""
    positions = _positions(transcript)
    first = next(positions)
    view, steps = first["view"], []
    for position in positions:
        before, view = view, position.pop("view")
        steps.append(position | {"patch": diff(before, view)})
    return encode({"ended": transcript.ended, **first, "steps": steps})


def _positions(transcript: Transcript) -> Iterator[dict[str, Any]]:
    """One after the set-up, and one after each later move but for a draw that shows nothing yet."""
    match = Match("", transcript.options)
    events: list[Event] = []
    for entry in retell(transcript, match):
        is_move = entry.move.partition(" ")[0] not in NOTES
        if is_move and match.state.round and (events or match.moves[-1].by != CHANCE):
            yield _position(match, events, revealed=transcript.ended)
            events = []
        match.apply([entry])
        news = msgspec.json.decode(match.news)
        if transcript.ended and entry.move.startswith("disc "):
            news[0]["region"] = argument(entry.move)
        if transcript.ended and entry.move.startswith("retrieve "):
            news[0]["value"] = int(argument(entry.move))
        events += news
    yield _position(match, events, revealed=transcript.ended)


def _position(match: Match, events: list[Event], *, revealed: bool) -> dict[str, Any]:
    position: dict[str, Any] = {"at": len(match.moves)}
    if match.moves:
        by, move, bot = match.moves[-1]
        position |= {"by": by, "move": move if revealed else masked(move), "bot": bot}
    return position | {"events": events, "view": _view(match, revealed=revealed)}


def _view(match: Match, *, revealed: bool) -> View:
    view: View = match.view() | {"hints": False}
    if not revealed:
        return view
    state = match.state
    if view["board"]["castillo"] is None:
        view |= public_view(state, open_castillo=True) | {"asked": view["asked"]}
    return view | {"hands": state.hands[:], "discs": state.discs}
