"""A round: action cards, power cards, the turns in order, and its end."""

from dataclasses import dataclass
from functools import cache, lru_cache

from app.engine.cards import CARDS, KINGS_CARD
from app.engine.dummy import DISCARD, DRAW_POWER, MARCH
from app.engine.general_scoring import GENERAL_SCORING, SCORING_ROUNDS
from app.engine.notation import CHANCE, DUMMY, Actor, Move, Owner, Seat, argument
from app.engine.power import PlayPower
from app.engine.state import Asked, State, Step, replaced, without
from app.engine.turn import Turn
from app.engine.veto import expire_vetoes

_DRAW = {card: f"draw {card}" for card in CARDS}


@dataclass(slots=True)
class Round(Step):
    number: int

    def ask(self, state: State) -> None:
        state.round = self.number
        state.events.append({"type": "round", "round": self.number})
        state.steps += reversed(
            _steps_of_round(len(state.decks), state.has_dummy, state.clockwise(state.start))
        )


@cache
def _steps_of_round(stacks: int, has_dummy: bool, bidders: tuple[Seat, ...]) -> tuple[Step, ...]:
    draws: list[Step] = [DrawCard(stack) for stack in range(stacks)]
    if has_dummy:
        draws = [MARCH, MARCH, *draws, DRAW_POWER]
    return (*draws, *map(PlayPower, bidders), TURNS, END_OF_ROUND)


@dataclass(slots=True)
class DrawCard(Step):
    stack: int

    def ask(self, state: State) -> Asked:
        # A card is listed once for each copy left, so an even choice among the options is a fair draw.
        return {CHANCE: [_DRAW[card] for card in state.decks[self.stack]]}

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
        state.order, turns = _turns_for(state.power, state.has_dummy)
        state.steps += reversed(turns)


@lru_cache(maxsize=1 << 12)
def _turns_for(power: tuple[int | None, ...], has_dummy: bool) -> tuple[tuple[Owner, ...], tuple[Step, ...]]:
    order = tuple(sorted(range(len(power)), key=lambda owner: power[owner] or 0, reverse=True))
    return order, tuple(DISCARD if has_dummy and owner == DUMMY else Turn(owner) for owner in order)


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
