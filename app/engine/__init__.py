"""The rules of El Grande: standard library only, with no I/O, clock or randomness."""

from app.engine.notation import CHANCE, Actor, Move, Owner, Seat
from app.engine.options import Options
from app.engine.referee import IllegalMove, new_match, play
from app.engine.state import Event, State

__all__ = [
    "CHANCE",
    "Actor",
    "Event",
    "IllegalMove",
    "Move",
    "Options",
    "Owner",
    "Seat",
    "State",
    "new_match",
    "play",
]
