"""What the dummy does by itself in a two-player match."""

from app.engine.board import PROVINCE
from app.engine.notation import CHANCE, DUMMY, Actor, Move, argument, moves, number_in
from app.engine.power import show_power
from app.engine.state import Asked, State, Step, without

MARCHERS = 2


class March(Step):
    """One of the two region cards that open a round."""

    def ask(self, state: State) -> Asked | None:
        return {CHANCE: moves("draw", state.dummy_regions)} if state.province[DUMMY] else None

    def play(self, state: State, by: Actor, move: Move) -> None:
        region = argument(move)
        state.dummy_regions = without(state.dummy_regions, region)
        count = 0 if region == state.king else min(MARCHERS, state.province[DUMMY])
        state.carry(DUMMY, PROVINCE, region, count)
        state.events.append({"type": "march", "region": region, "count": count})


class DrawPower(Step):
    def ask(self, state: State) -> Asked:
        return {CHANCE: moves("draw", state.dummy_power)}

    def play(self, state: State, by: Actor, move: Move) -> None:
        value = number_in(move)
        state.dummy_power = without(state.dummy_power, value)
        show_power(state, DUMMY, value)


class Discard(Step):
    """The dummy's whole turn."""

    def ask(self, state: State) -> None:
        if card := next_discard(state):
            state.offer[card] = DUMMY
            state.events.append({"type": "discard", "card": card})


def next_discard(state: State) -> str | None:
    """The card with the highest number still on offer, unless the dummy has had its turn."""
    highest = None
    for card, taker in state.offer.items():
        if taker == DUMMY:
            return None
        if taker is None:
            highest = card
    return highest


MARCH = March()
DRAW_POWER = DrawPower()
DISCARD = Discard()
