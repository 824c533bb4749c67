"""Set positions with one right answer. The King is in Granada, A's Grande in Galicia and B's in Cataluña."""

from collections import Counter

import pytest

from app.bots import plan
from app.engine import play
from tests.engine.position import A, B, Position

sound = pytest.mark.parametrize("level", ["medium", "strong"])
# `score_5s` pays whoever holds these 15 points.
FIVES = ("navarra", "aragon", "valencia")


def think(level, game, seat=A, seed=1):
    return plan(level, game.state, seat, seed)


def before_turn(*cards, players=2, **places):
    game = Position(players).deal(*cards).bid(A)
    return game.put(**places)


def with_veto(game, seat):
    game.state.vetoes = tuple((2,) if holder == seat else () for holder in range(game.players))
    return game


@sound
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_takes_and_uses_the_card_that_scores_its_regions(level, players):
    game = before_turn("score_5s", players=players, **dict.fromkeys(FIVES, (3,)))
    assert game.play(*think(level, game)).scores[A] >= 15


@sound
def test_does_not_use_a_card_that_pays_only_its_rival(level):
    game = Position().take("score_5s", **dict.fromkeys(FIVES, (0, 5)))
    assert "special" not in think(level, game)


def test_places_first_to_win_the_region_that_it_then_scores():
    taken = dict.fromkeys(("valencia", "sevilla", "castillo"), (0, 0, 4))
    game = Position().take("score_choice_2", toledo=(2, 0, 3), **taken)
    assert game.play(*think("strong", game)).scores == [7, 0]


def test_takes_away_the_card_that_would_pay_its_rival():
    """The dummy has discarded the King's card, which on so empty a board is worth as much."""
    game = before_turn("move_foreign_3", "score_5s", "retrieve_power", 13, **dict.fromkeys(FIVES, (0, 6)))
    moves = think("strong", game)
    assert "take score_5s" in moves
    assert "special" not in moves


def test_places_a_group_where_a_single_caballero_would_change_nothing():
    game = Position().last_turn_of(9)
    game.state.court[B], game.state.placements, game.state.special = 5, 5, False
    game.put(toledo=(4, 1, 5), sevilla=(0, 1), valencia=(0, 1), castillo=(0, 0, 9))
    game.state.lay_tiles({"8": "toledo", "4": "castillo"})
    assert Counter(think("strong", game, B))["place toledo"] == 5


def finishes(state):
    """The margins of every way in which B can end the match, keeping out of the Castillo."""
    if state.over:
        yield state.scores[B] - state.scores[A]
        return
    for move in set(state.asked[B]) - {"place castillo"}:
        play(after := state.copy(), B, move)
        yield from finishes(after)


@pytest.mark.parametrize("card", ["king", "tile", "grande", "score_choice_2", "score_most"])
def test_finds_the_best_last_turn(card):
    game = Position().last_turn_of(9)
    game.state.card, game.state.special, game.state.placements, game.state.court[B] = card, True, 2, 2
    game.put(
        galicia=(3, 0, 2), navarra=(1, 2, 2), aragon=(2, 2, 0), cataluna=(3, 2, 0), castilla=(2, 1, 2),
        toledo=(4, 3, 2), sevilla=(1, 1, 2), granada=(2, 3, 0), valencia=(0, 1, 4),
    )  # fmt: skip
    best = max(finishes(game.state))
    while not game.over:
        game.play(*think("strong", game, B))
    assert game.scores[B] - game.scores[A] >= best


def test_outbids_its_rival_for_a_card_that_decides_the_round():
    game = Position(first=B).deal("score_5s", 1).put(**dict.fromkeys(FIVES, (6,))).play("power 9")
    (bid,) = think("strong", game)
    assert int(bid.split()[1]) > 9


def test_keeps_its_high_cards_when_it_cannot_move_first():
    game = Position(first=B).deal(12).play("power 13")
    game.state.court[A] = 0
    (bid,) = think("strong", game.put(galicia=(2,), cataluna=(0, 2)))
    assert int(bid.split()[1]) <= 5


@sound
def test_vetoes_a_ruinous_scoring(level):
    game = with_veto(Position().take("score_5s", **dict.fromkeys(FIVES, (3,))), B).play("special")
    assert think(level, game, B) == ["veto 0"]


@sound
def test_allows_a_scoring_that_pays_itself(level):
    game = with_veto(Position().take("score_5s", **dict.fromkeys(FIVES, (0, 3))), B).play("special")
    assert think(level, game, B) == ["allow"]


@sound
def test_withdraws_the_caballeros_that_hold_nothing(level):
    game = Position().take("withdrawal", toledo=(2, 3), castilla=(1, 2), sevilla=(0, 9))
    game.state.court[B] = 0
    assert think(level, game.play("special"), B) == ["remove 1 sevilla"] * 3


@sound
def test_the_last_disc_goes_where_it_takes_a_region(level):
    crowded = dict.fromkeys(
        ("galicia", "navarra", "aragon", "cataluna", "castilla", "sevilla", "valencia"), (0, 3, 3)
    )
    game = Position().last_turn_of(9, castillo=(2,), toledo=(2, 3, 3), **crowded).play("end")
    assert {think(level, game, seed=seed)[0] for seed in range(10)} == {"disc toledo"}
