"""A bot knows what its seat knows, and a person cannot learn its discs."""

from collections import Counter

import pytest

from app.bots import LEVELS, plan
from app.bots.knowledge import known_to
from app.engine import State
from tests.engine.position import A, B, Position

every_level = pytest.mark.parametrize("level", LEVELS)


def at_discs(players=2):
    """Both have two in the Castillo, and each of three regions can be won with them."""
    close = {"navarra": (2, 2), "aragon": (2, 2), "valencia": (2, 2)}
    full = dict.fromkeys(("galicia", "cataluna", "castilla", "toledo", "sevilla"), (0, 0, 4))
    return Position(players).last_turn_of(9, castillo=(2, 2), **close, **full).play("end")


def after_retrieving(value):
    """B has played 13 and 1, and has taken one of them back. A bids first in round 3."""
    game = Position().deal(5).play("power 2", "power 13").finish_round()
    game.deal("retrieve_power", 6).play("power 3", "power 1").pass_turn()
    game.play("recruit 0", "take retrieve_power", "special", f"retrieve {value}", "end")
    return game.deal("score_5s", 4).play("power 7") if game.start == B else game


def fields(state):
    return {name: getattr(state, name) for name in State.__slots__ if name not in ("step", "steps")}


@every_level
@pytest.mark.parametrize("players", [2, 4])
def test_a_rivals_disc_changes_nothing(level, players):
    choices = []
    for rival in (None, "navarra", "aragon", "valencia"):
        game = at_discs(players)
        if rival:
            game.play(f"disc {rival}", by=B)
        choices.append([plan(level, game.state, A, seed) for seed in range(6)])
    assert choices == [choices[0]] * 4


@every_level
def test_the_card_that_a_rival_retrieved_changes_nothing(level):
    high, low = after_retrieving(13), after_retrieving(1)
    assert high.hands[B] != low.hands[B]
    for _ in ("bid", "turn"):
        moves = plan(level, high.state, A, seed=3)
        assert plan(level, low.state, A, seed=3) == moves
        for game in (high, low):
            game.play(*moves)
            if game.seat == B:
                game.pass_turn()


def test_what_a_bot_thinks_about_holds_no_secret():
    assert fields(known_to(after_retrieving(13).state, A)) == fields(known_to(after_retrieving(1).state, A))
    one, other = (at_discs().play(f"disc {region}", by=B).state for region in ("aragon", "toledo"))
    assert fields(known_to(one, A)) == fields(known_to(other, A))


def test_a_bot_knows_its_own_hand():
    game = after_retrieving(1)
    assert known_to(game.state, B).hands[B] == game.hands[B]


@every_level
def test_discs_are_mixed(level):
    state = at_discs().state
    discs = Counter(plan(level, state, A, seed)[0] for seed in range(40))
    assert len(discs) >= 3
    assert max(discs.values()) < 30
