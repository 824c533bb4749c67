"""The two-player game, one sentence of its rules at a time. Counts are given as (A, B, dummy)."""

import pytest

from app.engine import CHANCE
from app.engine.board import REGIONS
from app.engine.view import public_view
from app.rooms.seating import Player, Seating
from tests.engine.position import DUMMY, A, B, Position, pays, using


def test_the_dummy_has_a_third_colour():
    seating = Seating(2)
    seating.players = [Player("Ana", "grey"), Player("Ben", "red")]
    assert seating.view()["dummy_colour"] not in ("grey", "red", None)


def test_the_dummy_starts_with_30_caballeros_in_its_supply_and_13_power_cards():
    game = Position()
    assert game.province[DUMMY] == 30
    assert game.dummy_power == tuple(range(1, 14))


def test_the_dummy_has_no_grande_court_or_disc():
    game = Position()
    assert len(game.grandes) == len(game.court) == len(game.discs) == 2


def test_the_dummy_takes_first_rank_and_scores_nothing():
    assert pays("toledo", (2, 0, 3)) == [4, 0]
    assert pays("toledo", (0, 0, 3)) == [0, 0]


def test_the_dummy_breaks_a_majority_and_with_it_the_bonuses():
    assert pays("galicia", (3, 0, 2)) == [4 + 2, 0]
    assert pays("galicia", (3, 0, 3)) == [2, 0]


def test_stacks_2_and_3_are_one_so_four_cards_are_on_offer():
    game = Position().play("draw toledo", "draw navarra", "draw move_any_3")
    assert {"draw veto", "draw score_4s"} <= set(game.options)
    assert len(game.options) == 22
    assert list(game.play("draw score_4s", "draw tile").offer) == ["move_any_3", "score_4s", "tile", "king"]


def test_each_card_of_the_joint_stack_keeps_its_own_number():
    assert Position().take("withdrawal").placements == 2
    assert Position().take("score_5s").placements == 3


def test_all_nine_region_cards_form_its_deck_those_drawn_at_set_up_too():
    assert Position().options == [f"draw {region}" for region in REGIONS]


def test_a_round_begins_with_two_region_cards_before_the_action_cards():
    game = Position().play("draw toledo")
    assert "draw navarra" in game.options
    assert "draw move_any_3" in game.play("draw navarra").options


def test_two_dummy_caballeros_go_to_each_region_drawn():
    game = Position().play("draw toledo", "draw galicia")
    assert (game.board["toledo"], game.board["galicia"]) == ((0, 0, 2), (2, 0, 2))
    assert game.province[DUMMY] == 26


def test_its_last_caballero_marches_alone():
    game = Position().put(aragon=(0, 0, 29)).play("draw toledo")
    assert (game.board["toledo"][DUMMY], game.province[DUMMY]) == (1, 0)


def test_none_march_into_the_kings_region_and_no_card_is_drawn_instead():
    game = Position(king="granada").play("draw granada", "draw toledo")
    assert (game.board["granada"][DUMMY], game.province[DUMMY]) == (0, 28)
    assert "draw move_any_3" in game.options


def test_no_second_card_is_drawn_once_the_first_has_emptied_its_supply():
    game = Position().put(aragon=(0, 0, 28)).play("draw toledo")
    assert "draw move_any_3" in game.options
    assert len(game.dummy_regions) == 8


def test_no_card_is_drawn_with_an_empty_supply():
    game = Position().last_turn_of(1, aragon=(0, 0, 30)).play("end")
    assert game.round == 2
    assert "draw move_any_3" in game.options


def test_drawn_region_cards_stay_out_in_the_next_round():
    game = Position().deal("toledo", "navarra").bid().finish_round()
    assert set(game.options) == {f"draw {r}" for r in REGIONS} - {"draw toledo", "draw navarra"}


def test_a_scoring_card_does_not_bring_the_region_cards_back():
    assert len(using("score_firsts").finish_round().options) == 7


def test_all_nine_are_shuffled_again_after_a_general_scoring():
    game = Position().last_turn_of(3)
    assert len(game.dummy_regions) == 3
    assert len(game.play("end").options) == 9


def test_its_power_card_is_turned_up_after_the_action_cards():
    game = Position().play("draw toledo", "draw navarra", "draw move_any_3", "draw veto", "draw tile")
    assert (game.actor, game.options) == (CHANCE, [f"draw {value}" for value in range(1, 14)])


def test_each_of_its_power_cards_is_used_once():
    game = Position().deal(7).bid().finish_round()
    while "draw 1" not in game.options:
        game.play(game.options[0])
    assert len(game.options) == 12
    assert "draw 7" not in game.options


@pytest.mark.parametrize("first", [A, B])
def test_the_seat_with_the_start_marker_plays_its_power_card_first_then_the_other(first):
    game = Position(first=first).deal(7)
    assert game.actor == first
    assert game.play("power 3").actor == 1 - first


def test_neither_player_may_play_the_dummys_value():
    game = Position().deal(7)
    assert "power 7" not in game.options
    assert "power 7" not in game.play("power 3").options


@pytest.mark.parametrize(("value", "order"), [(13, (DUMMY, A, B)), (7, (A, DUMMY, B)), (1, (A, B, DUMMY))])
def test_its_value_sets_its_place_in_the_turn_order(value, order):
    assert Position().deal(value).play("power 9", "power 4").order == order


def test_going_first_it_turns_the_kings_card_over_for_the_round():
    game = Position().deal(13).play("power 9", "power 4", "recruit 0")
    assert game.offer["king"] == DUMMY
    assert "take king" not in game.options
    assert game.finish_round().deal(1).offer["king"] is None


def test_it_discards_the_highest_card_still_on_offer_unperformed():
    game = Position().deal("king_step", 7).play("power 9", "power 4", "recruit 0", "take king")
    assert public_view(game.state)["dummy"]["discards"] == "king_step"
    game.play("end")
    assert (game.offer["king_step"], game.king) == (DUMMY, "granada")


def test_its_turn_needs_no_move():
    game = Position().deal(7).play("power 9", "power 4", "recruit 0", "take king", "end")
    assert (game.actor, game.step.kind) == (B, "recruit")


def test_with_the_lowest_card_it_leaves_the_start_marker_to_the_lower_player():
    assert Position(first=A).deal(1).play("power 9", "power 4").finish_round().start == B


def test_players_move_its_caballeros_as_foreign_ones():
    game = using("move_foreign_3", toledo=(0, 0, 2), granada=(0, 0, 2))
    assert not any(move.startswith("move dummy granada") or move.endswith("granada") for move in game.options)
    assert game.play("move dummy toledo aragon").board["aragon"] == (0, 0, 1)


def test_a_card_for_your_own_does_not_move_its_caballeros():
    assert not any("dummy" in move for move in using("move_own_4", toledo=(1, 0, 2)).options)


def test_a_removed_dummy_caballero_rejoins_its_supply():
    game = using("remove_one_each", toledo=(0, 1, 2)).play("remove 1 toledo", "remove dummy toledo")
    assert (game.board["toledo"], game.province[DUMMY]) == ((0, 0, 1), 29)


def test_its_caballeros_count_for_score_most():
    assert using("score_most", toledo=(1, 0, 4), castilla=(0, 4, 0)).scores == [4, 0]


def test_its_caballeros_count_for_score_fewest():
    assert using("score_fewest", toledo=(1, 0, 4), castilla=(0, 2, 0)).scores == [0, 6]
    assert using("score_fewest", toledo=(0, 0, 1), castilla=(0, 2, 0)).scores == [0, 0]


@pytest.mark.parametrize(
    "card", ["withdrawal", "disc_lose_2", "disc_lose_all", "courts_lose_3", "courts_lose_all"]
)
def test_cards_that_cost_opponents_caballeros_pass_it_by(card):
    game = using(card, toledo=(0, 3, 4))
    while game.actor == B:
        game.play(game.options[0])
    assert (game.board["toledo"][DUMMY], game.province[DUMMY], game.step.kind) == (4, 26, "turn")
    assert game.province[B] > 20


def test_an_eviction_passes_it_by():
    game = using("eviction", toledo=(0, 1, 4), aragon=(0, 0, 2))
    assert game.options == ["evict toledo"]
    assert game.play("evict toledo", "disc sevilla").board["toledo"] == (0, 0, 4)


def test_it_sets_no_disc_for_disc_score():
    assert list(using("disc_score").asked) == [A, B]


def test_its_caballeros_take_a_rank_in_the_castillo_and_stay_when_a_card_scores_it():
    game = using("score_castillo", castillo=(1, 0, 2))
    assert (game.scores, game.board["castillo"]) == ([3, 0], (1, 0, 2))


def test_at_a_general_scoring_they_return_from_the_castillo_to_its_supply():
    game = Position().last_turn_of(3, castillo=(1, 0, 2)).play("end", "disc granada")
    assert (game.scores, game.board["castillo"], game.province[DUMMY]) == ([3, 0], (0, 0, 0), 30)


def test_only_the_first_two_numbers_of_a_table_pay():
    assert pays("toledo", (2, 1, 3)) == [4, 0]
    assert public_view(Position().state)["tables"]["toledo"] == (7, 4)


@pytest.mark.parametrize(
    ("dummy", "a", "b", "points"),
    [(4, 3, 1, [3, 0]), (3, 3, 1, [3, 0]), (1, 3, 3, [3, 3]), (2, 5, 2, [5, 0])],
)
def test_the_examples_on_navarra(dummy, a, b, points):
    assert pays("navarra", (a, b, dummy)) == points
