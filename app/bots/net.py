"""A small net over a position: two layers shared by the ten places, and a head on all of them together.

Weights and activations lie on grids coarse enough for float32 to add them up exactly, in any order.
So a seed gives the same match whatever the processor, the BLAS or the size of a batch.
"""

from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.bots.features import ON, OUTLOOK
from app.engine.board import PLACES

Floats: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.uint8]
Company: TypeAlias = Literal["duel", "table"]  # two players and the dummy, or three to five

WEIGHTS = Path(__file__).parent / "weights"
_WEIGHT_GRID = 1024
POINTS = 4  # for one unit of the net's output
_ROUNDER = np.float32(1 << 16)  # adding it leaves a float32 seven binary places


class Layers(NamedTuple):
    """What each layer saw or gave, which training needs again. Places come first, then positions."""

    places: Floats
    outlooks: Floats
    rest: Floats
    first: Floats
    second: Floats
    together: Floats
    head: Floats
    points: Floats


class Net(NamedTuple):
    """`outlook`, `context` and `head` read only as much of their input as they have rows."""

    place: Floats
    outlook: Floats
    context: Floats
    second: Floats
    bias: Floats
    place_value: Floats
    head: Floats
    head_value: Floats

    def run(self, rows: Rows) -> Layers:
        middle = len(PLACES) * len(self.place)
        end = middle + len(PLACES) * OUTLOOK
        places, rest = _by_place(rows[:, :middle]), scaled(rows[:, end:])
        outlooks = _by_place(rows[:, middle:end])[..., : len(self.outlook)]
        first = _layer(np.concatenate([places, outlooks], axis=2), np.concatenate([self.place, self.outlook]))
        second = self._second(first, rest[:, : len(self.context)])
        total = second.sum(axis=0)
        together = np.concatenate([rest, total, second.max(axis=0)], axis=1)[:, : len(self.head)]
        head = _rectified(together @ self.head)
        points = POINTS * (total @ self.place_value + head @ self.head_value)
        return Layers(places, outlooks, rest, first, second, together, head, points)

    def place_points(self, places: Rows, context: Floats) -> Floats:
        """One place's own share, for several rows of it."""
        return POINTS * (self._second(scaled(places) @ self.place, context) @ self.place_value)

    def _second(self, first: Floats, context: Floats) -> Floats:
        """Finishes the first layer in place, and gives the second."""
        first += context @ self.context
        second = _layer(_rectified(first), self.second)
        second += self.bias
        return _rectified(second)

    def on_grid(self) -> "Net":
        return Net(*(_from_steps(_steps(weights)) for weights in self))


class Nets(NamedTuple):
    judge: Net  # sees everything: it chooses among finished turns
    guide: Net  # a plain sum over the places, so it can be cached: it proposes the turns

    def save(self, file: Path) -> None:
        arrays = {
            f"{role}.{layer}": _steps(weights)
            for role, net in self._asdict().items()
            for layer, weights in net._asdict().items()
        }
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read_nets(file: Path) -> Nets:
    with np.load(file) as arrays:
        return Nets(
            *(
                Net(*(_from_steps(arrays[f"{role}.{layer}"]) for layer in Net._fields))
                for role in Nets._fields
            )
        )


@cache
def packaged_nets(company: Company) -> Nets:
    return read_nets(WEIGHTS / f"{company}.npz")


def as_rows(descriptions: list[bytes]) -> Rows:
    return np.frombuffer(b"".join(descriptions), np.uint8).reshape(len(descriptions), -1)


def scaled(rows: Rows) -> Floats:
    floats = rows.astype(np.float32, order="C")
    floats *= 1 / ON
    return floats


def _by_place(rows: Rows) -> Floats:
    return scaled(rows.reshape(len(rows), len(PLACES), -1).transpose(1, 0, 2))


def _layer(inputs: Floats, weights: Floats) -> Floats:
    """As one product: a stack of small ones is slower."""
    return (inputs.reshape(-1, len(weights)) @ weights).reshape(*inputs.shape[:-1], -1)


def _steps(weights: Floats) -> NDArray[np.int16]:
    return np.rint(weights * _WEIGHT_GRID).astype(np.int16)


def _from_steps(steps: NDArray[np.int16]) -> Floats:
    return (steps / _WEIGHT_GRID).astype(np.float32)


def _rectified(sums: Floats) -> Floats:
    """In place: negatives become 0, and the rest is put on the grid."""
    sums += _ROUNDER
    np.maximum(sums, _ROUNDER, out=sums)
    sums -= _ROUNDER
    return sums
