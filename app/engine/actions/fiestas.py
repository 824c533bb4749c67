"""Special actions that score some places out of turn."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from app.engine.board import CASTILLO, REGIONS, Place, Region
from app.engine.discs import Discs, show
from app.engine.notation import Seat
from app.engine.scoring import score
from app.engine.state import State, Step


class Fiesta(Step):
    """Scores the places that the position alone decides."""

    __slots__ = ()
    firsts_only: ClassVar[bool] = False

    def places(self, state: State) -> Sequence[Place]:
        raise NotImplementedError

    def ask(self, state: State) -> None:
        for place in self.places(state):
            score(state, place, firsts_only=self.firsts_only)


@dataclass(slots=True)
class ScoreValues(Fiesta):
    values: tuple[int, ...]

    def places(self, state: State) -> Sequence[Place]:
        return [region for region in REGIONS if state.tables[region][0] in self.values]


class ScoreCastillo(Fiesta):
    def places(self, state: State) -> Sequence[Place]:
        return (CASTILLO,)


class ScoreFirsts(Fiesta):
    firsts_only = True

    def places(self, state: State) -> Sequence[Place]:
        return REGIONS


@dataclass(slots=True)
class ScoreCrowd(Fiesta):
    """The non-empty regions with the most, or the fewest, Caballeros."""

    pick: Callable[[Iterable[int]], int]

    def places(self, state: State) -> Sequence[Place]:
        crowds = {region: crowd for region in REGIONS if (crowd := sum(state.board[region]))}
        wanted = self.pick(crowds.values()) if crowds else None
        return [region for region, crowd in crowds.items() if crowd == wanted]


class ScoreByDisc(Discs):
    purpose = "score"

    def regions(self, state: State, seat: Seat) -> tuple[Region, ...]:
        return REGIONS

    def resolve(self, state: State) -> None:
        chosen = list(show(state).values())
        for region in REGIONS:
            if chosen.count(region) == 1:
                score(state, region)
