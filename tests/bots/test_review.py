import json

import pytest

from app.bots import review
from app.bots.arena import play_match
from app.engine import Options, play
from app.engine.record import replay
from tests.support.games import game, position_asking

SHORT = Options(rounds=6)


def reviewed(options, moves):
    verdicts = [review.judge(options, moves, job) for job in reversed(review.jobs(options, moves))]
    return json.loads(json.dumps(review.summary(options, verdicts)))


@pytest.fixture(scope="module")
def match():
    outcome = play_match(["medium", "random"], SHORT, seed=1, number=0, record=True)
    return outcome, reviewed(SHORT, outcome.moves)


def test_the_lead_runs_in_order_to_the_real_result(match):
    outcome, summary = match
    assert len(summary["lead"]) == 13
    assert [point["at"] for point in summary["lead"]] == sorted({point["at"] for point in summary["lead"]})
    won_by = outcome.scores[0] - outcome.scores[1]
    assert summary["lead"][-1] == {"at": len(outcome.moves), "round": 9, "lead": [won_by, -won_by]}


def test_the_costliest_turns_come_first_with_a_better_one_that_can_be_played(match):
    outcome, summary = match
    assert len(summary["turns"][1]) == 3
    for seat, turns in enumerate(summary["turns"]):
        assert [turn["cost"] for turn in turns] == sorted((turn["cost"] for turn in turns), reverse=True)
        for turn in turns:
            assert turn["played"] == [
                move for by, move in outcome.moves[turn["at"] : turn["until"]] if by == seat
            ]
            assert turn["better"] != turn["played"]
            state = replay(SHORT, outcome.moves[: turn["at"]])
            for move in turn["better"]:
                play(state, seat, move)


def test_random_turns_cost_more_than_greedy_ones(match):
    greedy, random = ([turn["cost"] for turn in turns] for turns in match[1]["turns"])
    assert sum(random) > sum(greedy)


def test_a_match_that_ended_early_is_reviewed_as_far_as_it_went():
    record = game(2)
    assert reviewed(record.options, record.moves[:2]) == {"lead": [], "turns": [[], []]}
    first, second, *_ = review.jobs(record.options, record.moves)
    summary = reviewed(record.options, record.moves[: second.until - 1])
    assert [point["at"] for point in summary["lead"]] == [first.at, first.until]


def test_a_turn_is_not_judged_by_how_the_discs_then_fell():
    options, moves = position_asking("disc", card="disc_score")
    seat = replay(options, moves).seat
    verdicts = []
    for guess in ("disc toledo", "disc galicia"):
        ended = [*moves, (seat, "disc toledo"), (1 - seat, guess), (seat, "end")]
        verdicts.append(review.judge(options, ended, review.jobs(options, ended)[-2]))
    assert verdicts[0].played[-2:] == ["disc toledo", "end"]
    assert verdicts[0] == verdicts[1]
