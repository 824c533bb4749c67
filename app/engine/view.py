"""What everyone may know of a position. It is built from a list of fields, so a new secret stays one."""

from collections import Counter
from functools import lru_cache
from itertools import chain
from typing import Any, TypeAlias

from app.engine.board import CASTILLO
from app.engine.dummy import next_discard
from app.engine.forecast import card_forecasts, castillo_closed, pays_now
from app.engine.notation import CHANCE
from app.engine.state import State

View: TypeAlias = dict[str, Any]


def public_view(state: State, *, open_castillo: bool = False) -> View:
    """Shares nothing with the state that a later move would change."""
    closed = castillo_closed(state) and not open_castillo
    pays = pays_now(state, closed=closed)
    return {
        "scores": state.scores[:],
        "round": state.round,
        "king": state.king or None,
        "start": state.start if state.start >= 0 else None,
        "grandes": state.grandes,
        "tiles": state.tiles,
        "tables": state.tables,
        "board": state.board | {CASTILLO: None} if closed else state.board.copy(),
        "pays": pays,
        "court": state.court[:],
        "province": state.province[:],
        "power": state.power,
        "played": [
            cards[:-1] if now else cards for cards, now in zip(state.played, state.power, strict=True)
        ],
        "hand_sizes": list(map(len, state.hands)),
        "order": state.order,
        "offer": state.offer.copy(),
        "forecast": card_forecasts(state, pays),
        "deck": _copies(state.decks),
        "vetoes": state.vetoes,
        "dummy": _dummy(state) if state.has_dummy else None,
        "turn": state.seat if state.seat >= 0 else None,
        "asked": _asked(state),
    }


@lru_cache(maxsize=1 << 13)
def _copies(decks: tuple[tuple[str, ...], ...]) -> dict[str, int]:
    return dict(Counter(chain(*decks)))


def _dummy(state: State) -> View:
    return {"regions": state.dummy_regions, "power": state.dummy_power, "discards": next_discard(state)}


def _asked(state: State) -> View | None:
    if state.step is None or CHANCE in state.asked:
        return None
    return {"kind": state.step.kind, "seats": list(state.asked), **state.step.details(state)}
