"""The shortcuts that `strong` takes must find what the long way finds."""

from statistics import fmean

import pytest

from app.bots.evaluation import Evaluation
from app.bots.line import Line
from app.bots.lookahead import Look, Lookahead
from app.bots.net import packaged_nets
from app.bots.replies import Replies
from app.bots.turns import NARROW, Turns
from app.engine import new_match, play
from tests.engine.position import A, B, Position
from tests.support.games import game


@pytest.fixture
def evaluation():
    return Evaluation(packaged_nets("duel"))


def first_turns(record):
    state = new_match(record.options)
    for by, move in record.moves:
        play(state, by, move)
        if move.startswith("power") and state.seat >= 0:
            yield Line(state.copy())


def test_known_replies_find_as_good_a_turn_as_searching_after_every_one(evaluation):
    turns, missed, saved = Turns(evaluation, NARROW), [], []
    for line in [line for number in (2, 3, 5, 7) for line in first_turns(game(number))]:
        ranked, counted = turns.ranked(line), []
        worth = {turn: evaluation.expected_points(turns.ranked(turn)[0][1].state) for _, turn in ranked}
        chosen = Replies(evaluation, [NARROW]).best(ranked, counted.append).turn
        missed.append(max(points[line.seat] for points in worth.values()) - worth[chosen][line.seat])
        saved.append(1 - counted[-1] / len(ranked))
    assert fmean(missed) < 0.15
    assert fmean(saved) > 0.6


def test_out_of_time_it_still_gives_a_turn_that_has_met_a_whole_reply(evaluation):
    for line in first_turns(game(2)):
        best = Replies(evaluation, [NARROW]).best(Turns(evaluation, NARROW).ranked(line), lambda _: True)
        assert best.searches == 1
        assert [by for by, move in best.end.moves if move == "end"] == [line.seat, 1 - line.seat]


def test_bids_share_no_search_if_only_one_of_them_refills_a_lost_court(evaluation):
    position = Position().deal("courts_lose_all", "grande", 13)
    position.state.court[:] = [7, 7]
    start, shared = Line(position.state), Lookahead(evaluation, Look(NARROW))
    shared.after_bid(start.then("power 12", "power 10"))
    bids = start.then("power 12", "power 1")
    assert shared.after_bid(bids).moves == Lookahead(evaluation, Look(NARROW)).after_bid(bids).moves


def test_a_shared_search_retrieves_the_card_of_its_own_bid(evaluation):
    start = Line(Position(first=A).deal("retrieve_power", 13).state)
    lookahead = Lookahead(evaluation, Look(NARROW))
    for bid in (11, 12):
        end = lookahead.after_bid(start.then(f"power {bid}", "power 1"))
        assert (A, f"retrieve {bid}") in end.moves
        assert 1 not in end.state.hands[B]
