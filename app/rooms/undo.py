"""Which commands can still be taken back."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.engine import CHANCE, Actor, Move, Seat, State
from app.engine.board import CASTILLO

# Others act on these at once, so they are final whatever follows.
_FINAL = ("power", "end", "allow", "veto")


@dataclass(slots=True)
class Command:
    """A seat's move with the forced moves that followed it."""

    id: int
    seat: Seat
    move: Move
    before: State
    moves_before: int
    page: int  # of the chronicle

    @property
    def is_disc(self) -> bool:
        return self.move.startswith("disc ")


def is_final(seat: Seat, move: Move, actors: Iterable[Actor | None], after: State) -> bool:
    """`actors` made the command's moves, and `after.events` is all that they caused."""
    if move.startswith(_FINAL) or after.step is None or after.step.kind == "veto" or CHANCE in after.asked:
        return True
    for event in after.events:
        if event["type"] == "discs" or (event["type"] == "score" and event["place"] == CASTILLO):
            return True
    return any(actor != seat for actor in actors)


class UndoStack:
    def __init__(self) -> None:
        self._commands: list[Command] = []

    def push(self, command: Command) -> None:
        if self._commands and self._commands[-1].seat != command.seat and not command.is_disc:
            self._commands.clear()
        self._commands.append(command)

    def clear(self) -> None:
        self._commands.clear()

    def last_of(self, seat: Seat) -> Command | None:
        """Only a disc can be taken back from under other seats' moves, which are then discs too."""
        for command in reversed(self._commands):
            if command.seat == seat:
                return command if command.is_disc or command is self._commands[-1] else None
        return None

    def take(self, seat: Seat) -> tuple[Command, list[Command]]:
        """Remove the seat's last command. Returns it, and the later ones, which must be played again."""
        command = self.last_of(seat)
        if command is None:
            raise ValueError(f"seat {seat} has nothing to undo")
        index = self._commands.index(command)
        del self._commands[index]
        return command, self._commands[index:]
