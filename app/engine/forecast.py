"""What the board and the scoring cards would pay now, as far as everyone may know."""

from collections.abc import Iterable
from typing import TypeAlias

from app.engine.actions.choices import ScoreChoice
from app.engine.actions.fiestas import Fiesta
from app.engine.board import CASTILLO, PLACES, Place
from app.engine.cards import CARDS
from app.engine.scoring import payout
from app.engine.state import State

Points: TypeAlias = tuple[int, ...]  # by seat
Pays: TypeAlias = dict[Place, Points | None]


def castillo_closed(state: State) -> bool:
    return state.options.castillo == "closed" and not state.over


def pays_now(state: State, *, closed: bool) -> Pays:
    pays: Pays = {place: payout(state, place) for place in PLACES}
    if closed:
        pays[CASTILLO] = None
    return pays


def total(state: State, payouts: Iterable[Points | None]) -> Points:
    return tuple(map(sum, zip(*filter(None, payouts), strict=True))) or (0,) * state.players


def card_forecasts(state: State, pays: Pays) -> dict[str, Points]:
    """For the scoring cards that can still be used this round."""
    forecasts = {}
    for card, taker in state.offer.items():
        if taker is not None and not (card == state.card and state.special):
            continue
        action = CARDS[card].action
        if isinstance(action, Fiesta):
            places = action.places(state)
            if action.firsts_only:
                forecasts[card] = total(state, [payout(state, place, firsts_only=True) for place in places])
            elif None not in (payouts := [pays[place] for place in places]):
                forecasts[card] = total(state, payouts)
        elif isinstance(action, ScoreChoice):
            forecasts[card] = tuple(map(max, zip(*filter(None, pays.values()), strict=True)))
    return forecasts
