"""Fitting a net: backpropagation and Muon, with a running average of the weights to play with."""

import numpy as np

from app.bots.net import POINTS, Floats, Net, Rows

_BATCH = 512
_MOMENTUM = 0.95
_AVERAGING = 0.005  # a step
_HUBER = 8  # points: an error beyond this is luck more than a lesson


def new_net(
    rng: np.random.Generator, place: int, outlook: int, context: int, head: int, sizes: tuple[int, int, int]
) -> Net:
    """Of these input widths and layer sizes. It starts out saying 0, so the first play is greedy."""

    def layer(inputs: int, outputs: int, gain: float) -> Floats:
        return rng.normal(0, gain / inputs**0.5, (inputs, outputs)).astype(np.float32)

    first, second, third = sizes
    return Net(
        place=layer(place, first, 0.8),
        outlook=np.zeros((outlook, first), np.float32),
        context=layer(context, first, 0.3),
        second=layer(first, second, 0.5),
        bias=np.full(second, 0.1, np.float32),
        place_value=np.zeros(second, np.float32),
        head=layer(head, third, 0.3),
        head_value=np.zeros(third, np.float32),
    )


def gradient(net: Net, rows: Rows, targets: Floats) -> Net:
    """Of the mean Huber loss."""
    seen = net.run(rows)
    errors = seen.points - targets
    out = np.clip(errors, -_HUBER, _HUBER) * np.float32(POINTS / len(rows))
    head = np.outer(out, net.head_value) * (seen.head > 0)
    width = len(net.bias)
    total = np.outer(out, net.place_value)
    if len(net.head) > seen.rest.shape[1]:
        pooled = head @ net.head[-2 * width :].T
        second = (seen.second == seen.together[:, -width:]) * pooled[:, width:] + (total + pooled[:, :width])
        second *= seen.second > 0
    else:
        second = total * (seen.second > 0)
    second = second.reshape(-1, width)
    hidden = seen.first.reshape(len(second), -1)
    first = second @ net.second.T
    first *= hidden > 0
    return Net(
        place=seen.places.reshape(len(first), -1).T @ first,
        outlook=seen.outlooks.reshape(len(first), len(net.outlook)).T @ first,
        context=seen.rest[:, : len(net.context)].T @ first.reshape(seen.first.shape).sum(axis=0),
        second=hidden.T @ second,
        bias=second.sum(axis=0),
        place_value=out @ seen.second.sum(axis=0),
        head=seen.together.T @ head,
        head_value=out @ seen.head,
    )


class Learner:
    def __init__(self, net: Net, decay: float) -> None:
        self._decay = decay
        self._net, self._average = (Net(*map(np.copy, net)) for _ in range(2))
        self._momentum = Net(*map(np.zeros_like, net))
        self._steps = 0

    def net(self) -> Net:
        return self._average.on_grid()

    def fit(self, rows: Rows, targets: Floats, rate: float, rng: np.random.Generator) -> None:
        """One pass."""
        for batch in np.array_split(rng.permutation(len(rows)), max(1, len(rows) // _BATCH)):
            self._step(rows[batch], targets[batch], rate)

    def _step(self, rows: Rows, targets: Floats, rate: float) -> None:
        slopes = gradient(self._net, rows, targets)
        self._steps += 1
        rate *= min(1, self._steps / 200)  # until the momentum has settled
        for weights, slope, momentum, average in zip(
            self._net, slopes, self._momentum, self._average, strict=True
        ):
            # The tiny term keeps idle weights clear of subnormal numbers, which are very slow.
            momentum += (1 - _MOMENTUM) * (slope - momentum) + 1e-13
            ahead = np.atleast_2d(momentum + (1 - _MOMENTUM) * (slope - momentum))
            step = 0.2 * max(ahead.shape) ** 0.5 * _evened(ahead).reshape(weights.shape)
            weights -= rate * (step + self._decay * weights)
            average += _AVERAGING * (weights - average)


def _evened(slope: Floats) -> Floats:
    """With all its singular values near 1, by Newton and Schulz's iteration.

    Neighbouring gauge flags say nearly the same, so a plain slope hardly tells them apart.
    """
    if len(slope) > slope.shape[1]:
        return _evened(slope.T).T
    slope = slope / (np.linalg.norm(slope) + np.float32(1e-9))
    for _ in range(5):
        square = slope @ slope.T
        slope = 3.4445 * slope + (2.0315 * square @ square - 4.775 * square) @ slope
    return slope
