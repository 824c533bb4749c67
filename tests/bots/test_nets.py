from random import Random

import numpy as np
import pytest

from app.bots import net as nets
from app.bots.evaluation import Evaluation
from app.bots.features import ON, OUTLOOK, Describer
from app.bots.net import Net, Nets, packaged_nets
from app.bots.training.learner import gradient
from app.bots.training.selfplay import play_itself
from app.engine import Options
from app.engine.board import PLACES
from tests.engine.position import A, Position


@pytest.fixture(scope="module")
def rows():
    return play_itself(Evaluation(packaged_nets("duel")), Options(rounds=6), Random(1)).rows


def test_the_judge_gives_the_same_bits_whatever_the_order_of_its_sums(rows):
    judge = packaged_nets("duel").judge
    together = judge.run(rows).points.tolist()
    assert [judge.run(row[None]).points.item() for row in rows] == together
    units = np.random.default_rng(1).permutation(len(judge.second))
    shuffled = judge._replace(
        place=judge.place[:, units],
        outlook=judge.outlook[:, units],
        context=judge.context[:, units],
        second=judge.second[units],
    )
    assert shuffled.run(rows).points.tolist() == together


@pytest.mark.parametrize(
    ("role", "layer"),
    [
        (role, layer)
        for role in Nets._fields
        for layer in Net._fields
        if (role, layer) != ("guide", "outlook")
    ],
)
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


def test_a_places_outlook_tells_of_the_dummy_and_the_scoring_cards():
    game = Position().deal("navarra", "toledo", "score_5s", 1)
    row = Describer().describe(game.state, A)[len(PLACES) * len(packaged_nets("duel").judge.place) :]
    outlooks = {place: tuple(row[OUTLOOK * at :][:OUTLOOK]) for at, place in enumerate(PLACES)}
    assert outlooks["navarra"] == (0, 2, ON)
    assert outlooks["aragon"] == (ON, 2, ON)
    assert outlooks["toledo"] == (0, 2, 0)
    assert outlooks["galicia"] == (ON, 4, 0)
    assert outlooks["castillo"] == (0, 4, 0)
