"""The scoring after every third round: the Castillo, its exodus, then every region."""

from app.engine.board import CASTILLO, PROVINCE, REGIONS, Region
from app.engine.discs import Discs, leave_by_discs
from app.engine.notation import DUMMY, Seat
from app.engine.scoring import score
from app.engine.state import State, Step

SCORING_ROUNDS = (3, 6, 9)


class GeneralScoring(Step):
    def ask(self, state: State) -> None:
        state.events.append({"type": "scoring", "round": state.round})
        state.steps.append(CastilloDiscs())


class CastilloDiscs(Discs):
    purpose = "castillo"

    def regions(self, state: State, seat: Seat) -> tuple[Region, ...]:
        return REGIONS if state.board[CASTILLO][seat] else ()

    def resolve(self, state: State) -> None:
        score(state, CASTILLO)
        leave_by_discs(state, CASTILLO, "castillo")
        if state.has_dummy:
            state.shift(DUMMY, CASTILLO, PROVINCE, state.board[CASTILLO][DUMMY], "castillo")
            state.dummy_regions = REGIONS
        for region in REGIONS:
            score(state, region)


GENERAL_SCORING = GeneralScoring()
