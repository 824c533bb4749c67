"""Set-up: the decks, the King, each seat's home and the start marker."""

from dataclasses import dataclass

from app.engine.board import COURT, OTHER_REGIONS, PROVINCE, REGIONS
from app.engine.cards import decks_for
from app.engine.notation import CHANCE, Actor, Move, Seat, argument, moves, number_in
from app.engine.round import Round
from app.engine.state import Asked, State, Step

AT_HOME = 2
AT_COURT = 7


class SetUp(Step):
    def ask(self, state: State) -> None:
        state.decks = decks_for(state.options)
        homes = [DrawHome(seat) for seat in range(state.players)]
        rounds = [Round(number) for number in state.options.round_numbers]
        state.steps += reversed([DrawKing(), *homes, DrawFirst(), *rounds, Finish()])


class DrawKing(Step):
    def ask(self, state: State) -> Asked:
        return {CHANCE: moves("draw", REGIONS)}

    def play(self, state: State, by: Actor, move: Move) -> None:
        state.king = argument(move)
        state.events.append({"type": "king", "seat": None, "to": state.king})


@dataclass(slots=True)
class DrawHome(Step):
    seat: Seat

    def ask(self, state: State) -> Asked:
        return {CHANCE: moves("draw", tuple(r for r in OTHER_REGIONS[state.king] if r not in state.grandes))}

    def play(self, state: State, by: Actor, move: Move) -> None:
        region = argument(move)
        state.grandes += (region,)
        state.carry(self.seat, PROVINCE, region, AT_HOME)
        state.carry(self.seat, PROVINCE, COURT, AT_COURT)
        state.events.append({"type": "home", "seat": self.seat, "region": region})


class DrawFirst(Step):
    def ask(self, state: State) -> Asked:
        return {CHANCE: moves("first", range(state.players))}

    def play(self, state: State, by: Actor, move: Move) -> None:
        state.start = number_in(move)
        state.events.append({"type": "first", "seat": state.start})


class Finish(Step):
    def ask(self, state: State) -> None:
        state.events.append({"type": "finish", "winners": state.leaders})
