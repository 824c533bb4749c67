"""A seat's turn: recruit, take a card, then its two parts in either order."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from app.engine.board import BORDERS, CASTILLO, COURT, Region
from app.engine.cards import CARDS, RECRUITS
from app.engine.notation import Move, Seat, argument, moves
from app.engine.recruiting import Recruit
from app.engine.state import Asked, State, Step
from app.engine.veto import gain_veto, offer_veto

_TAKE = {card: f"take {card}" for card in CARDS}


@dataclass(slots=True)
class Turn(Step):
    seat: Seat

    def ask(self, state: State) -> None:
        state.seat = self.seat
        state.steps += (TAKE, Recruit(RECRUITS[state.power[self.seat] or 0]))


class Take(Step):
    kind = "take"

    def ask(self, state: State) -> Asked:
        return {state.seat: [_TAKE[card] for card, taker in state.offer.items() if taker is None]}

    def play(self, state: State, by: Seat, move: Move) -> None:
        card = CARDS[argument(move)]
        state.offer[card.id] = by
        state.card, state.placements, state.placed = card.id, card.number, False
        state.special = card.action is not None
        state.events.append({"type": "take", "seat": by, "card": card.id})
        if card.action is None:
            gain_veto(state, by)
        state.steps.append(USE_CARD)


class UseCard(Step):
    kind = "turn"

    def ask(self, state: State) -> Asked:
        can_place = state.placements > 0 and state.court[state.seat] > 0
        return {state.seat: _options(state.king, can_place, state.special)}

    def play(self, state: State, by: Seat, move: Move) -> None:
        if move == "end":
            state.seat, state.card, state.placements, state.special = -1, None, 0, False
            state.events.append({"type": "end", "seat": by})
            return
        state.steps.append(self)
        if move == "special":
            _start_special(state)
        else:
            place = argument(move)
            state.carry(by, COURT, place)
            state.placements -= 1
            state.placed = True
            state.events.append({"type": "place", "seat": by, "to": place})

    def details(self, state: State) -> dict[str, Any]:
        return {"left": state.placements}


def _start_special(state: State) -> None:
    assert state.card
    action = CARDS[state.card].action
    assert action
    state.special = False
    if state.placed:  # the two parts do not interleave
        state.placements = 0
    state.events.append({"type": "special", "seat": state.seat, "card": state.card})
    if action.asks_veto:
        state.steps.append(action)
    else:
        offer_veto(state, then=action)


@cache
def _options(king: Region, can_place: bool, special: bool) -> tuple[Move, ...]:
    placing = moves("place", (*BORDERS[king], CASTILLO)) if can_place else ()
    return (*placing, "special", "end") if special else (*placing, "end")


TAKE = Take()
USE_CARD = UseCard()
