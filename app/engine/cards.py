"""The power cards, and the 45 action cards of 1995 as a table over the shared effects."""

from functools import cache
from typing import Final, NamedTuple

from app.engine.actions.choices import Evict, LayTile, MoveGrande, MoveKing, ScoreChoice
from app.engine.actions.fiestas import ScoreByDisc, ScoreCastillo, ScoreCrowd, ScoreFirsts, ScoreValues
from app.engine.actions.moving import ANY_NUMBER, MoveCaballeros
from app.engine.actions.removing import CourtsLose, LoseByDisc, RemoveOneEach, Withdrawal
from app.engine.options import Options
from app.engine.power import RetrievePower
from app.engine.recruiting import Recruit
from app.engine.state import Step

RECRUITS: Final = {1: 6, 2: 5, 3: 5, 4: 4, 5: 4, 6: 3, 7: 3, 8: 2, 9: 2, 10: 1, 11: 1, 12: 0, 13: 0}


class Card(NamedTuple):
    id: str
    number: int  # its stack, and how many Caballeros it places
    copies: int
    action: Step | None  # the Veto has none: it is held


_DECK = (
    Card("move_own_4", 1, 1, MoveCaballeros(own=4, total=4)),
    Card("move_any_4", 1, 1, MoveCaballeros(own=4, foreign=4, total=4)),
    Card("move_any_3", 1, 1, MoveCaballeros(own=3, foreign=3, total=3)),
    Card("move_foreign_3", 1, 1, MoveCaballeros(foreign=3, total=3)),
    Card("move_2_and_2", 1, 2, MoveCaballeros(own=2, foreign=2, total=4)),
    Card("move_5_from_region", 1, 2, MoveCaballeros(own=5, foreign=5, total=5, one_region=True)),
    Card("move_own_from_region", 1, 1, MoveCaballeros(own=ANY_NUMBER, total=ANY_NUMBER, one_region=True)),
    Card("place_2_anywhere", 1, 1, MoveCaballeros(placements=2)),
    Card(
        "place_2_or_move_own", 1, 1,
        MoveCaballeros(own=ANY_NUMBER, total=ANY_NUMBER, one_region=True, placements=2),
    ),
    Card("veto", 2, 2, None),
    Card("courts_lose_all", 2, 1, CourtsLose(ANY_NUMBER)),
    Card("courts_lose_3", 2, 1, CourtsLose(3)),
    Card("withdrawal", 2, 1, Withdrawal(3)),
    Card("remove_one_each", 2, 1, RemoveOneEach()),
    Card("disc_lose_2", 2, 1, LoseByDisc(2)),
    Card("disc_lose_all", 2, 1, LoseByDisc(None)),
    Card("score_choice_2", 2, 3, ScoreChoice()),
    Card("score_4s", 3, 2, ScoreValues((4,))),
    Card("score_5s", 3, 2, ScoreValues((5,))),
    Card("score_6s_7s", 3, 1, ScoreValues((6, 7))),
    Card("score_castillo", 3, 2, ScoreCastillo()),
    Card("score_firsts", 3, 1, ScoreFirsts()),
    Card("score_most", 3, 1, ScoreCrowd(max)),
    Card("score_fewest", 3, 1, ScoreCrowd(min)),
    Card("score_choice_3", 3, 1, ScoreChoice()),
    Card("tile", 4, 3, LayTile()),
    Card("king_step", 4, 1, MoveKing(anywhere=False)),
    Card("eviction", 4, 1, Evict()),
    Card("grande", 4, 2, MoveGrande()),
    Card("retrieve_power", 4, 2, RetrievePower()),
    Card("recruit_2", 4, 1, Recruit(2)),
    Card("disc_score", 4, 1, ScoreByDisc()),
    Card("king", 5, 1, MoveKing(anywhere=True)),
)  # fmt: skip

CARDS: Final = {card.id: card for card in _DECK}
KINGS_CARD: Final = "king"


@cache
def decks_for(options: Options) -> tuple[tuple[str, ...], ...]:
    """The stacks that are drawn from. They have no order: chance picks each card when it is due."""
    stacks = ((1,), (2, 3), (4,)) if options.players == 2 else ((1,), (2,), (3,), (4,))
    cards = [card for card in _DECK if card.action or options.veto]
    return tuple(
        tuple(card.id for card in cards if card.number in stack for _ in range(card.copies))
        for stack in stacks
    )
