from random import Random

import numpy as np
import pytest

from app.bots import net as nets
from app.bots.evaluation import Evaluation
from app.bots.net import Net, packaged_nets, read_nets
from app.bots.training.learner import gradient
from app.bots.training.school import train
from app.bots.training.selfplay import play_itself
from app.engine import Options


@pytest.fixture(scope="module")
def rows():
    return play_itself(Evaluation(packaged_nets("duel")), Options(rounds=6), Random(1)).rows


def test_the_judge_gives_the_same_bits_whatever_the_order_of_its_sums(rows):
    judge = packaged_nets("duel").judge
    together = judge.run(rows).points.tolist()
    assert [judge.run(row[None]).points.item() for row in rows] == together
    units = np.random.default_rng(1).permutation(len(judge.second))
    shuffled = judge._replace(
        place=judge.place[:, units], context=judge.context[:, units], second=judge.second[units]
    )
    assert shuffled.run(rows).points.tolist() == together


@pytest.mark.parametrize("role", ["judge", "guide"])
@pytest.mark.parametrize("layer", Net._fields)
def test_the_gradient_is_the_slope_of_the_loss(rows, role, layer, monkeypatch):
    monkeypatch.setattr(nets, "_ROUNDER", 0)
    rng = np.random.default_rng(1)
    trained = getattr(packaged_nets("duel"), role)
    net = Net(*(weights + rng.normal(0, 1e-3, weights.shape) for weights in trained))
    targets = net.run(rows).points + rng.normal(0, 1, len(rows))
    nudge = rng.normal(0, 1e-8, getattr(net, layer).shape)

    def loss(net):
        return np.mean((net.run(rows).points - targets) ** 2) / 2

    change = loss(net._replace(**{layer: getattr(net, layer) + nudge})) - loss(net)
    assert change == pytest.approx(np.sum(getattr(gradient(net, rows, targets), layer) * nudge), rel=0.01)


@pytest.mark.parametrize("company", ["duel", "table"])
def test_training_makes_nets_that_survive_the_file(company, tmp_path):
    ((matches, _, trained),) = train(company, matches=1, seed=1, start=None)
    assert matches == 1
    trained.save(tmp_path / "nets.npz")
    for saved, read, packaged in zip(
        trained, read_nets(tmp_path / "nets.npz"), packaged_nets(company), strict=True
    ):
        assert all(map(np.array_equal, saved, read))
        assert [weights.shape for weights in read] == [weights.shape for weights in packaged]
