"""What is agreed before a match."""

from dataclasses import dataclass
from typing import Literal

_ROUNDS = {9: (1, 2, 3, 4, 5, 6, 7, 8, 9), 6: (2, 3, 5, 6, 8, 9)}


@dataclass(frozen=True, slots=True)
class Options:
    players: int = 2
    rounds: int = 9
    veto: bool = True
    castillo: Literal["closed", "open"] = "closed"

    def __post_init__(self) -> None:
        if type(self.players) is not int or not 2 <= self.players <= 5:
            raise ValueError("players must be 2, 3, 4 or 5")
        if type(self.rounds) is not int or self.rounds not in _ROUNDS:
            raise ValueError("rounds must be 9 or 6")
        if type(self.veto) is not bool:
            raise ValueError("veto must be true or false")
        if self.castillo not in ("closed", "open"):
            raise ValueError('castillo must be "closed" or "open"')

    @property
    def round_numbers(self) -> tuple[int, ...]:
        return _ROUNDS[self.rounds]

    @property
    def paid_ranks(self) -> int:
        return 3 if self.players >= 4 else 2
