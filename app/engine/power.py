"""Power cards: playing one, and taking one back."""

from dataclasses import dataclass

from app.engine.notation import Move, Owner, Seat, moves, number_in
from app.engine.state import POWER_CARDS, Asked, State, Step, replaced, without

_PLAY = dict(zip(POWER_CARDS, moves("power", POWER_CARDS), strict=True))


def show_power(state: State, owner: Owner, value: int) -> None:
    state.power = replaced(state.power, owner, value)
    state.played[owner] += (value,)
    state.events.append({"type": "power", "owner": owner, "value": value})


@dataclass(slots=True)
class PlayPower(Step):
    kind = "power"
    seat: Seat

    def ask(self, state: State) -> Asked:
        barred = state.power
        return {self.seat: [_PLAY[value] for value in state.hands[self.seat] if value not in barred]}

    def play(self, state: State, by: Seat, move: Move) -> None:
        value = number_in(move)
        state.hands[by] = without(state.hands[by], value)
        show_power(state, by, value)


class RetrievePower(Step):
    kind = "retrieve"

    def ask(self, state: State) -> Asked:
        hand = state.hands[state.seat]
        return {state.seat: moves("retrieve", tuple(value for value in POWER_CARDS if value not in hand))}

    def play(self, state: State, by: Seat, move: Move) -> None:
        # `played` keeps the card: it is public, and which card went back is not.
        state.hands[by] = tuple(sorted((*state.hands[by], number_in(move))))
        state.events.append({"type": "retrieve", "seat": by})
