"""A beam search through the cards that move Caballeros."""

from collections import defaultdict
from collections.abc import Iterator
from operator import itemgetter

import numpy as np

from app.bots.evaluation import REACH, Evaluation
from app.bots.line import Line
from app.bots.placing import Placings
from app.engine import Move
from app.engine.actions.moving import MoveCaballeros
from app.engine.board import PLACES
from app.engine.notation import OWNER_NAMES

_HOPELESS = -1e3
_STAYING = np.eye(len(PLACES)) * 10 * _HOPELESS


def moved(evaluation: Evaluation, line: Line, beam: int) -> list[Line]:
    """Good ways to finish the special action.

    A group that goes the same way is one step of the search, since its first Caballero often gains
    nothing alone. Lines compete only with those that have used as many moves.
    """
    assert isinstance(line.state.step, MoveCaballeros)
    placings = Placings(evaluation, line, line.state.step.placements, line.state).best(2 * beam)
    found = [line.then(*placing.moves) for placing in placings if placing.moves]
    waiting: defaultdict[int, list[tuple[float, Line, list[Move]]]] = defaultdict(list)
    waiting[0].append((0, line, []))
    seen = set()
    while waiting:
        used, kept = min(waiting), 0
        for gain, parent, moves in sorted(waiting.pop(used), key=itemgetter(0), reverse=True):
            child = parent.then(*moves)
            if (board := tuple(child.state.board.values())) in seen:
                continue
            seen.add(board)
            found.append(child)
            if child.kind == "move":
                for more, group in _groups(evaluation, child, beam + 1):
                    waiting[used + len(group)].append((gain + more, child, group))
            if (kept := kept + 1) == beam:
                break
    return [line.then("done") if line.kind == "move" else line for line in found]


def _groups(evaluation: Evaluation, line: Line, count: int) -> Iterator[tuple[float, list[Move]]]:
    """For each size of group, the most promising moves with their gains."""
    state, step = line.state, line.state.step
    assert isinstance(step, MoveCaballeros)
    if not (most := min(step.total, max(step.own, step.foreign), REACH)):
        return
    names = OWNER_NAMES[state.players]
    prospects = evaluation.prospects(state, state.seat)
    changes = np.array([p.changes(counts) for p, counts in zip(prospects, state.board.values(), strict=True)])
    changes[PLACES.index(state.king)] = 10 * _HOPELESS
    sources = [PLACES.index(source) for source in step.sources(state)]
    leaving = changes[sources, :, REACH - most : REACH][:, :, ::-1].T  # by size, owner and source
    for owner in range(len(names)):
        leaving[step.own if owner == state.seat else step.foreign :, owner] = 10 * _HOPELESS
    gains = leaving[..., None] + changes[:, :, REACH + 1 : REACH + 1 + most].T[:, :, None] + _STAYING[sources]
    flat = gains.reshape(most, -1)
    rank = max(0, flat.shape[1] - count)
    least = np.maximum(np.partition(flat, rank, axis=1)[:, rank], _HOPELESS)
    picked = np.nonzero(gains >= least[:, None, None, None])
    for gain, size, owner, source, target in zip(
        *(a.tolist() for a in (gains[picked], *picked)), strict=True
    ):
        yield gain, [f"move {names[owner]} {PLACES[sources[source]]} {PLACES[target]}"] * (size + 1)
