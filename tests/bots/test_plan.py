"""What the server relies on: legal moves from every prompt, the same for a seed, and the state left alone."""

import pickle
import subprocess
import sys

import pytest

from app.bots import LEVELS, plan
from app.bots.arena import play_match
from app.bots.line import margin
from app.bots.strong import Strong
from app.engine import CHANCE, Options, new_match, play
from app.engine.record import replay
from tests.support.games import FILES, game, position_asking


def one_of_each_prompt():
    """A position for each kind of decision, card and way of being asked, in duels and at larger tables."""
    found = {}
    for number in range(1, len(FILES) + 1):
        record = game(number)
        state = new_match(record.options)
        for by, move in record.moves:
            if by != CHANCE:
                found.setdefault(
                    (state.has_dummy, state.step.kind, state.card, state.special), (state.copy(), by)
                )
            play(state, by, move)
    return found.values()


@pytest.mark.parametrize("level", LEVELS)
def test_plans_legal_moves_from_every_kind_of_prompt(level):
    for state, seat in one_of_each_prompt():
        before = pickle.dumps(state)
        moves = plan(level, state, seat, seed=1, seconds=0)
        assert pickle.dumps(state) == before
        assert moves
        assert "end" not in moves[:-1]
        mid_turn = state.seat == seat and state.step.kind != "disc"
        for move in moves:
            play(state, seat, move)
        if mid_turn and moves[-1] != "end":
            assert set(state.asked) != {seat} or state.step.kind == "disc"


@pytest.mark.parametrize(
    "options", [Options(2, 6, False, "open"), Options(3), Options(4, 6), Options(5, 6, False)], ids=str
)
def test_bots_finish_a_match_whose_record_replays(options):
    outcome = play_match(
        ["medium", "easy", "random", "easy", "random"][: options.players], options, 1, 0, True
    )
    state = replay(options, outcome.moves)
    assert state.over
    assert state.scores == outcome.scores


@pytest.mark.parametrize("kind", ["power", "take"])
def test_strong_stops_at_its_budget_or_the_clock(kind):
    state = replay(*position_asking(kind))
    (seat,) = state.asked
    unhurried, hurried, thrifty = Strong(state, seat), Strong(state, seat, seconds=0), Strong(state, seat)
    thrifty.effort = thrifty.effort._replace(positions=0)
    lines = [bot.decide(None).moves for bot in (unhurried, hurried, thrifty)]
    assert lines[1] == lines[2]
    assert thrifty.evaluation.positions == hurried.evaluation.positions < unhurried.evaluation.positions
    assert plan("strong", state, seat, seed=1)[0] == lines[0][0][1]


def test_a_margin_is_summed_exactly_so_that_every_python_breaks_ties_alike():
    assert margin([0, 0.1, 0.2, 0.3], 0) == margin([0, 0.3, 0.2, 0.1], 0)


def test_refuses_a_seat_that_is_not_asked_and_an_unknown_level():
    state = replay(*position_asking("power"))
    (seat,) = state.asked
    with pytest.raises(ValueError, match="nothing to decide"):
        plan("easy", state, 1 - seat, seed=1)
    with pytest.raises(ValueError, match="no bot called 'best'"):
        plan("best", state, seat, seed=1)


def test_the_server_can_import_the_bots_without_numpy():
    check = "import sys, app.bots.review, app.cli.arena; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
