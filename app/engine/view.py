"""What everyone may know of a position. It is built from a list of fields, so a new secret stays one."""

from typing import Any, TypeAlias

from app.engine.board import CASTILLO, Place
from app.engine.dummy import next_discard
from app.engine.forecast import Pays, card_forecasts, castillo_closed, pays_now
from app.engine.notation import CHANCE
from app.engine.scoring import payout
from app.engine.state import Counts, State

View: TypeAlias = dict[str, Any]


def public_view(state: State, *, open_castillo: bool = False) -> View:
    return Onlooker().view(state, open_castillo=open_castillo)


class Onlooker:
    """Follows one match. A move changes little, so each part is worked out again only if its sources changed.

    A view shares nothing with the state that a later move would change.
    """

    __slots__ = ("_board", "_cards", "_cards_from", "_deck", "_decks", "_pays", "_pays_from")

    def __init__(self) -> None:
        self._board: dict[Place, Counts | None] = {}
        self._pays: Pays = {}
        self._cards: View = {}
        self._deck: dict[str, int] = {}
        self._pays_from = self._cards_from = self._decks = object()

    def view(self, state: State, *, open_castillo: bool = False) -> View:
        self._follow_board(state, closed=castillo_closed(state) and not open_castillo)
        self._follow_cards(state)
        return {
            **self._cards,
            "scores": state.scores[:],
            "king": state.king or None,
            "grandes": state.grandes,
            "tiles": state.tiles,
            "tables": state.tables,
            "board": self._board,
            "pays": self._pays,
            "court": state.court[:],
            "province": state.province[:],
            "forecast": card_forecasts(state, self._pays),
            "turn": state.seat if state.seat >= 0 else None,
            "asked": _asked(state),
        }

    def _follow_board(self, state: State, *, closed: bool) -> None:
        board = state.board | ({CASTILLO: None} if closed else {})
        sources = (state.king, state.grandes, state.tables, closed)
        if sources != self._pays_from:
            self._pays, self._pays_from = pays_now(state, closed=closed), sources
        elif board != self._board:
            changed = [place for place, counts in self._board.items() if counts != board[place]]
            self._pays = self._pays | {place: payout(state, place) for place in changed}
        else:
            return
        self._board = board

    def _follow_cards(self, state: State) -> None:
        offer, hand_sizes = state.offer.copy(), list(map(len, state.hands))
        sources = (
            state.round, state.start, state.power, state.order, state.decks, state.vetoes,
            state.dummy_regions, offer, hand_sizes,
        )  # fmt: skip
        if sources == self._cards_from:
            return
        if state.decks is not self._decks:
            self._deck = {card: deck.count(card) for deck in state.decks for card in dict.fromkeys(deck)}
        self._cards_from, self._decks = sources, state.decks
        self._cards = {
            "round": state.round,
            "start": state.start if state.start >= 0 else None,
            "power": state.power,
            "played": [
                cards[:-1] if now else cards for cards, now in zip(state.played, state.power, strict=True)
            ],
            "hand_sizes": hand_sizes,
            "order": state.order,
            "offer": offer,
            "deck": self._deck,
            "vetoes": state.vetoes,
            "dummy": _dummy(state) if state.has_dummy else None,
        }


def _dummy(state: State) -> View:
    return {"regions": state.dummy_regions, "power": state.dummy_power, "discards": next_discard(state)}


def _asked(state: State) -> View | None:
    if state.step is None or CHANCE in state.asked:
        return None
    return {"kind": state.step.kind, "seats": list(state.asked), **state.step.details(state)}
