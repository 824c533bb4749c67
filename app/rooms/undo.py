"""Which commands can still be taken back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from app.engine import CHANCE, Actor, Move, Seat, State, play
from app.engine.board import CASTILLO

# Others act on these at once, so they are final whatever follows.
_FINAL = ("power", "end", "allow", "veto")


class Standing(NamedTuple):
    """A move that has not been undone."""

    by: Actor
    move: Move
    bot: bool


@dataclass(slots=True)
class Command:
    """A seat's move with the forced moves that followed it."""

    id: int
    seat: Seat
    is_disc: bool
    moves: int  # how many
    page: int  # of the chronicle


def is_final(seat: Seat, move: Move, actors: Iterable[Actor | None], after: State) -> bool:
    """`actors` made the command's moves, and `after.events` is all that they caused."""
    if move.startswith(_FINAL) or after.step is None or after.step.kind == "veto" or CHANCE in after.asked:
        return True
    for event in after.events:
        if event["type"] == "discs" or (event["type"] == "score" and event["place"] == CASTILLO):
            return True
    return any(actor != seat for actor in actors)


class UndoStack:
    """One seat's run of commands, and any discs after it. An undo plays the others again from their start."""

    def __init__(self) -> None:
        self._commands: list[Command] = []
        self._start: State | None = None

    def prepare(self, seat: Seat, move: Move, state: State) -> None:
        """Before a seat's move is played."""
        commands = self._commands
        if not commands or (commands[-1].seat != seat and not move.startswith("disc ")):
            commands.clear()
            self._start = None if move.startswith(_FINAL) else state.copy()

    def push(self, command: Command) -> None:
        self._commands.append(command)

    def clear(self) -> None:
        self._commands.clear()

    def last_of(self, seat: Seat) -> Command | None:
        """Only a disc can be taken back from under other seats' moves, which are then discs too."""
        for command in reversed(self._commands):
            if command.seat == seat:
                return command if command.is_disc or command is self._commands[-1] else None
            if not command.is_disc:
                break
        return None

    def take_back(self, seat: Seat, moves: list[Standing]) -> tuple[Command, State]:
        """Remove the seat's last command, here and from `moves`. Returns it and the new position."""
        command = self.last_of(seat)
        if command is None or self._start is None:
            raise ValueError(f"seat {seat} has nothing to undo")
        index = self._commands.index(command)
        start = len(moves) - sum(each.moves for each in self._commands)
        at = len(moves) - sum(each.moves for each in self._commands[index:])
        del self._commands[index], moves[at : at + command.moves]
        state = self._start.copy()
        for by, move, _ in moves[start:]:
            play(state, by, move)
        return command, state
