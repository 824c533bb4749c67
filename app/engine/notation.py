"""Who acts, and how moves are written."""

from functools import cache, lru_cache
from typing import Final, Literal, TypeAlias

Seat: TypeAlias = int
Owner: TypeAlias = int  # a seat, or DUMMY in a two-player match
Actor: TypeAlias = Seat | Literal["chance"]
Move: TypeAlias = str

CHANCE: Final = "chance"
DUMMY: Final[Owner] = 2

# How each owner is written, by the number of players.
OWNER_NAMES: Final = {2: ("0", "1", "dummy")} | {n: tuple(map(str, range(n))) for n in (3, 4, 5)}


@cache
def owner_named(name: str) -> Owner:
    return DUMMY if name == "dummy" else int(name)


@lru_cache(maxsize=1 << 14)
def moves(verb: str, arguments: tuple[str | int, ...] | range) -> tuple[Move, ...]:
    """One move for each argument. Cached, since the same offers come up in every match."""
    return tuple([f"{verb} {argument}" for argument in arguments])


@cache  # only legal moves come here, and a look-up is quicker than a call
def argument(move: Move) -> str:
    return move.partition(" ")[2]


@cache
def number_in(move: Move) -> int:
    return int(argument(move))
