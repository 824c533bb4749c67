import pytest

from app.engine.board import TILES
from tests.engine.position import A, B, Position, using


def owners(game):
    return {move.split()[1] for move in game.options if move.startswith("move")}


def test_move_2_and_2_counts_own_and_foreign_apart():
    game = using("move_2_and_2", toledo=(3, 3, 3)).play("move 1 toledo aragon", "move dummy toledo aragon")
    assert owners(game) == {"0"}
    assert game.play("move 0 toledo aragon", "move 0 aragon castillo").step.kind == "turn"


def test_nothing_moves_out_of_the_castillo():
    assert using("move_any_4", castillo=(1, 1, 1)).step.kind == "turn"


def test_the_first_move_fixes_the_region():
    game = using("move_5_from_region", toledo=(1, 1), aragon=(1, 1)).play("move 0 toledo aragon")
    assert {move.split()[2] for move in game.options[:-1]} == {"toledo"}


def test_the_first_step_decides_between_placing_and_moving():
    assert owners(using("place_2_or_move_own", toledo=(3,)).play("place galicia")) == set()
    moved = using("place_2_or_move_own", toledo=(3,)).play("move 0 toledo aragon")
    assert not any(move.startswith("place") for move in moved.options)


def test_opponents_withdraw_three_each_clockwise():
    game = using("withdrawal", players=3, toledo=(0, 1, 0), granada=(0, 5, 0))
    assert (game.actor, game.options) == (B, ["remove 1 toledo", "remove 1 court"])
    game.play("remove 1 toledo", "remove 1 court", "remove 1 court")
    assert (game.actor, game.court[B]) == (2, 5)


def test_disc_lose_2_takes_a_single_caballero_only_where_there_is_no_pair():
    game = using("disc_lose_2", players=3, toledo=(0, 2, 1), aragon=(0, 1, 1), granada=(0, 0, 4))
    assert game.asked == {1: ("disc toledo",), 2: ("disc aragon", "disc toledo")}
    game.play("disc toledo", by=2)
    assert game.board["toledo"] == (0, 2, 1)
    assert game.play("disc toledo").board["toledo"] == (0, 0, 0)


def test_a_tile_changes_which_cards_score_a_region():
    game = Position().take("score_4s", toledo=(1,), galicia=(0, 1))
    game.state.lay_tiles({"4": "toledo", "8": "galicia"})
    assert game.play("special").scores == [TILES["4"][0], 0]


def test_a_tile_neither_leaves_nor_enters_the_kings_region():
    game = Position().take("tile")
    game.state.lay_tiles({"8": "granada", "4": "toledo"})
    options = game.play("special").options
    assert "tile 4 castillo" in options
    assert not any(move.startswith("tile 8") or move.endswith(("granada", "toledo")) for move in options)


def test_score_firsts_pays_no_second_and_no_tie():
    assert using("score_firsts", galicia=(2, 1), toledo=(2, 2)).scores == [4 + 2, 0]


def test_a_grande_beside_the_king_stays():
    game = Position().take("grande")
    game.state.king = "galicia"
    assert game.play("special").step.kind == "turn"


def test_an_evicted_seat_that_picks_the_kings_region_goes_to_its_court():
    game = using("eviction", toledo=(1, 3)).play("evict toledo", "disc granada")
    assert (game.board["toledo"], game.court[B]) == ((1, 0, 0), 10)


def test_disc_score_skips_a_region_that_two_chose():
    game = using("disc_score", players=3, toledo=(1,), aragon=(0, 1))
    assert game.play("disc toledo", by=0).play("disc toledo", by=1).play("disc aragon").scores == [0, 5, 0]


def test_this_rounds_power_card_can_be_retrieved_and_still_counts_as_played():
    game = using("retrieve_power").play("retrieve 13")
    assert (13 in game.hands[A], game.played[A], game.order[0]) == (True, (13,), A)


def against_veto(card, players=2, **places):
    """B took a Veto last round, and A has just started this card's special action."""
    return Position(players).take("veto", seat=B).finish_round().take(card, **places).play("special")


def test_the_veto_card_has_no_special_action():
    assert "special" not in Position().take("veto").options


def test_a_veto_takes_back_the_steps_after_the_first_k():
    game = against_veto("move_any_3", toledo=(2, 1))
    game.play("move 0 toledo aragon", "move 0 toledo castillo", "move 1 toledo sevilla")
    assert (game.actor, game.options) == (B, ["allow", "veto 0", "veto 1", "veto 2"])
    game.play("veto 1")
    assert (game.board["aragon"][A], game.board["castillo"][A], game.board["toledo"]) == (1, 0, (1, 1, 0))
    assert game.vetoes[B] == ()


def test_nobody_is_asked_when_no_step_was_made():
    assert against_veto("move_any_3", toledo=(2,)).play("done").actor == A


@pytest.mark.parametrize(("answer", "king"), [("allow", "toledo"), ("veto 0", "granada")])
def test_a_choice_is_vetoed_before_it_takes_effect(answer, king):
    game = against_veto("king").play("king toledo")
    assert (game.actor, game.king) == (B, "granada")
    assert game.play(answer).king == king
    assert game.placements == 5


def test_other_actions_are_vetoed_straight_after_special():
    game = against_veto("score_5s", navarra=(1,))
    assert game.options == ["allow", "veto 0"]
    assert game.play("veto 0").scores == [0, 0]


def test_holders_are_asked_clockwise_until_one_vetoes():
    game = Position(4).take("score_5s")
    game.state.vetoes = ((2,), (2,), (1, 2), (2,))
    assert game.play("special").actor == 1
    assert game.play("allow").actor == 2
    assert game.play("veto 0").actor == A
    assert game.vetoes == ((2,), (2,), (2,), (2,))


def test_a_veto_lasts_through_the_next_round_played():
    game = Position(rounds=6).finish_round().take("veto").finish_round()
    assert (game.round, len(game.vetoes[A])) == (5, 1)
    assert game.finish_round().vetoes[A] == ()
