import pytest

from app.engine import Options
from app.engine.board import BORDERS
from app.engine.cards import CARDS
from tests.engine.position import A, B, Position, pays


def test_borders_go_both_ways():
    assert all(region in BORDERS[other] for region, others in BORDERS.items() for other in others)


def test_the_deck_has_45_cards_eleven_to_a_stack():
    copies = [sum(card.copies for card in CARDS.values() if card.number == n) for n in range(1, 6)]
    assert copies == [11, 11, 11, 11, 1]


@pytest.mark.parametrize(
    "bad", [{"players": 6}, {"players": True}, {"rounds": 7}, {"veto": 1}, {"castillo": "ajar"}]
)
def test_bad_options_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        Options(**bad)


def test_set_up_puts_two_at_home_seven_at_court_and_21_in_the_province():
    game = Position(3)
    assert (game.board["galicia"], game.court, game.province) == ((2, 0, 0), [7] * 3, [21] * 3)


def test_a_short_match_skips_rounds_1_4_and_7():
    game, rounds = Position(3, rounds=6), []
    while not game.over:
        rounds.append(game.round)
        game.finish_round()
    assert rounds == [2, 3, 5, 6, 8, 9]


def test_without_the_veto_option_both_cards_are_left_out():
    assert "veto" not in Position(3, veto=False).decks[1]


def test_an_empty_province_is_made_up_from_the_regions_but_not_the_kings():
    game = Position(3).deal().play("power 4", "power 3", "power 2").put(toledo=(20,), granada=(2,))
    assert game.options == ["recruit 0", "recruit 1"]
    assert game.play("recruit 1").options == ["recall toledo", "done"]
    game.play("recall toledo", "recall toledo", "recall toledo")
    assert (game.court[A], game.step.kind) == (11, "take")


def test_placements_go_beside_the_king_or_into_the_castillo_up_to_the_cards_number():
    game = Position().take("courts_lose_3")
    assert game.options == [
        "place sevilla",
        "place toledo",
        "place valencia",
        "place castillo",
        "special",
        "end",
    ]
    assert game.play("place toledo", "place castillo").options == ["special", "end"]


def test_a_special_action_after_a_placement_forfeits_the_rest():
    assert Position().take("king").play("place toledo", "special", "king navarra").options == ["end"]


def test_placements_after_a_special_action_follow_the_king():
    assert "place galicia" in Position().take("king").play("special", "king navarra").options


@pytest.mark.parametrize(
    ("place", "counts", "points"),
    [("navarra", (4, 4, 4, 3), [3, 3, 3, 1]), ("castilla", (4, 3, 2, 2), [6, 4, 0, 0])],
)
def test_the_scoring_examples_of_1995(place, counts, points):
    assert pays(place, counts, players=4) == points


def test_three_players_are_paid_for_two_ranks():
    assert pays("toledo", (3, 2, 1), players=3) == [7, 4, 0]


def test_only_a_seat_alone_in_first_gets_the_bonuses_of_the_king_and_its_own_grande():
    assert pays("galicia", (2, 1), king="galicia") == [8, 2]
    assert pays("galicia", (1, 2), king="galicia") == [2, 6]
    assert pays("galicia", (2, 2), king="galicia") == [2, 2]


def test_a_general_scoring_scores_the_castillo_then_empties_it_then_scores_the_regions():
    game = Position(3).last_turn_of(3, castillo=(2, 1, 0), toledo=(0, 0, 1)).play("end")
    assert list(game.asked) == [A, B]
    game.play("disc granada", by=B).play("disc toledo")
    assert (game.board["toledo"], game.court[B]) == ((2, 0, 1), 8)
    assert game.scores == [5 + 7, 3, 4]


def test_a_tie_is_a_shared_win():
    game = Position(3).last_turn_of(9, toledo=(1, 0, 1)).play("end")
    assert (game.over, game.leaders) == (True, [0, 2])
