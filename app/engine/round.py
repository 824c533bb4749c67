"""A round: action cards, power cards, the turns in order, and its end."""

from dataclasses import dataclass

from app.engine.cards import KINGS_CARD
from app.engine.dummy import DISCARD, DRAW_POWER, MARCH
from app.engine.general_scoring import GENERAL_SCORING, SCORING_ROUNDS
from app.engine.notation import CHANCE, Actor, Move, Owner, Seat, argument, moves
from app.engine.power import PlayPower
from app.engine.state import Asked, State, Step, replaced, without
from app.engine.turn import Turn
from app.engine.veto import expire_vetoes


@dataclass(slots=True)
class Round(Step):
    number: int

    def ask(self, state: State) -> None:
        state.round = self.number
        state.events.append({"type": "round", "round": self.number})
        steps: list[Step] = [DrawCard(stack) for stack in range(len(state.decks))]
        if state.has_dummy:
            steps = [MARCH, MARCH, *steps, DRAW_POWER]
        steps += [PlayPower(seat) for seat in state.clockwise(state.start)]
        steps += (TURNS, END_OF_ROUND)
        state.steps += reversed(steps)


@dataclass(slots=True)
class DrawCard(Step):
    stack: int

    def ask(self, state: State) -> Asked:
        # A card is listed once for each copy left, so an even choice among the options is a fair draw.
        return {CHANCE: moves("draw", state.decks[self.stack])}

    def play(self, state: State, by: Actor, move: Move) -> None:
        card = argument(move)
        state.decks = replaced(state.decks, self.stack, without(state.decks[self.stack], card))
        state.offer[card] = None
        if self.stack == len(state.decks) - 1:
            state.offer[KINGS_CARD] = None
            state.events.append({"type": "offer", "cards": list(state.offer)})


class Turns(Step):
    """From the highest power card to the lowest."""

    def ask(self, state: State) -> None:
        power = state.power
        rising: list[Owner] = sorted(range(len(power)), key=lambda owner: power[owner] or 0)
        state.order = tuple(reversed(rising))
        state.steps += [DISCARD if state.is_dummy(owner) else Turn(owner) for owner in rising]


class EndOfRound(Step):
    def ask(self, state: State) -> None:
        last: Seat = state.order[-2] if state.is_dummy(state.order[-1]) else state.order[-1]
        if last != state.start:
            state.start = last
            state.events.append({"type": "first", "seat": last})
        state.offer = {}
        state.power = (None,) * len(state.power)
        state.order = ()
        expire_vetoes(state)
        if state.round in SCORING_ROUNDS:
            state.steps.append(GENERAL_SCORING)


TURNS = Turns()
END_OF_ROUND = EndOfRound()
