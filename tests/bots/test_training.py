from random import Random

import numpy as np
import pytest
import typer

from app.bots.evaluation import Evaluation
from app.bots.net import packaged_nets, read_nets
from app.bots.series import workers
from app.bots.training import school
from app.bots.training.__main__ import main
from app.bots.training.learner import Learner
from app.bots.training.school import returns, train
from app.bots.training.selfplay import Match, play_itself
from app.engine import Options


def duels(count):
    evaluation, rng = Evaluation(packaged_nets("duel")), Random(1)
    return [play_itself(evaluation, Options(rounds=6), rng) for _ in range(count)]


@pytest.fixture
def hasty(monkeypatch):
    """At the real rate, a few matches move no weight by a step of its grid."""
    monkeypatch.setattr(school, "_POLISH_RATE", 300)


def test_the_command_writes_nets_of_the_packaged_shapes(tmp_path, capsys):
    main(duel=1, table=1, to=tmp_path)
    assert [line.split(",")[0] for line in capsys.readouterr().out.splitlines()] == [
        "duel: 1 matches",
        "table: 1 matches",
    ]
    for company in ("duel", "table"):
        for trained, packaged in zip(
            read_nets(tmp_path / f"{company}.npz"), packaged_nets(company), strict=True
        ):
            assert [weights.shape for weights in trained] == [weights.shape for weights in packaged]


def test_training_that_is_broken_off_leaves_the_weights_alone_and_keeps_its_draft(tmp_path, monkeypatch):
    def one_generation(*_):
        yield 1, 0.0, packaged_nets("table")
        raise KeyboardInterrupt

    monkeypatch.setattr("app.bots.training.__main__.train", one_generation)
    packaged_nets("duel").save(tmp_path / "duel.npz")
    with pytest.raises(KeyboardInterrupt):
        main(duel=2, table=0, to=tmp_path)
    assert np.array_equal(read_nets(tmp_path / "duel.npz").judge.head, packaged_nets("duel").judge.head)
    assert np.array_equal(
        read_nets(tmp_path / "duel.draft.npz").judge.head, packaged_nets("table").judge.head
    )


@pytest.mark.parametrize("content", [None, b"", b"weights", b"PK\x05\x06" + bytes(18), b"PK\x03\x04"])
def test_resuming_from_a_file_without_nets_is_refused_before_any_training(tmp_path, content):
    packaged_nets("duel").save(tmp_path / "duel.npz")
    before = (tmp_path / "duel.npz").read_bytes()
    if content is not None:
        (tmp_path / "table.npz").write_bytes(content)
    with pytest.raises(typer.BadParameter, match=r"table\.npz is missing, damaged"):
        main(duel=1, table=1, to=tmp_path, resume=True)
    assert (tmp_path / "duel.npz").read_bytes() == before


def test_a_seed_trains_the_same_nets_on_any_number_of_cores_and_they_survive_the_file(tmp_path, hasty):
    def trained(cores):
        with workers(cores) as pool:
            ((_, _, nets),) = train("duel", 4, seed=1, start=packaged_nets("duel"), pool=pool)
        return nets

    trained(1).save(tmp_path / "nets.npz")
    for read, again in zip(read_nets(tmp_path / "nets.npz"), trained(2), strict=True):
        assert all(map(np.array_equal, read, again))


def test_the_last_matches_of_a_course_polish_the_nets_that_the_first_raised(hasty):
    with workers(1) as pool:
        (first, _, raised), (last, _, polished) = train("duel", 8, seed=1, start=None, pool=pool)
        ((_, _, resumed),) = train("duel", 3, seed=1, start=raised, pool=pool)
    assert (first, last) == (5, 8)
    assert not all(map(np.array_equal, polished.judge, raised.judge))
    assert all(map(np.array_equal, polished.judge, resumed.judge))


def test_polishing_learns_only_once_all_its_matches_are_played(monkeypatch):
    monkeypatch.setitem(school._COURSES, "duel", school._COURSES["duel"]._replace(generation=1))
    start = packaged_nets("duel")
    with workers(1) as pool:
        generations = [nets for _, _, nets in train("duel", 3, seed=1, start=start, pool=pool)]
    assert [nets is start for nets in generations] == [True, True, False]


@pytest.mark.parametrize(("trust", "expected"), [(1, [5, 8]), (0, [-1, 8]), (0.5, [2, 8])])
def test_a_return_mixes_the_result_with_the_next_opinion_and_leaves_out_the_luck(trust, expected):
    standings, luck = np.array([[1.0], [1.0]]), np.array([[3.0], [1.0]])
    match = Match(rows=None, standings=standings, luck=luck, guided=None, margins=np.array([10.0]))
    assert returns(match, np.array([[0.0], [2.0]]), trust).ravel().tolist() == expected


def test_leaving_out_the_luck_brings_the_targets_nearer_to_the_judge():
    def error(match):
        opinions = packaged_nets("duel").judge.run(match.rows).points.reshape(match.standings.shape)
        return np.mean((returns(match, opinions, 0.7) - opinions) ** 2)

    matches = duels(8)
    assert sum(map(error, matches)) < sum(error(match._replace(luck=0 * match.luck)) for match in matches)


def test_a_net_learns_what_it_is_taught():
    (match,), guide = duels(1), packaged_nets("duel").guide
    targets = guide.run(match.rows).points + np.float32(0.5) * match.standings.ravel()
    learner, rng = Learner(guide, decay=0), np.random.default_rng(1)
    for _ in range(600):
        learner.fit(match.rows, targets, 0.003, rng)
    before, after = (np.abs(net.run(match.rows).points - targets).mean() for net in (guide, learner.net()))
    assert after < before / 3
