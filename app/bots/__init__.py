"""Computer players. Importing this package is cheap: NumPy is loaded when `strong` first thinks."""

import os
from random import Random

from app.bots import greedy
from app.bots.knowledge import known_to
from app.engine import Move, Seat, State

LEVELS = ("easy", "medium", "strong")

# The nets are too small to gain from threads, and bots already run one to a core.
for _library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")


def plan(level: str, state: State, seat: Seat, seed: int, seconds: float | None = None) -> list[Move]:
    """The seat's next moves, up to where its turn ends or someone else has to decide.

    The same seed and knowledge give the same moves, unless the wall-clock guard `seconds` cuts in.
    """
    if level not in LEVELS:
        raise ValueError(f"there is no bot called {level!r}")
    if seat not in state.asked:
        raise ValueError(f"seat {seat} has nothing to decide")
    known, rng = known_to(state, seat), Random(seed)
    if level == "strong":
        from app.bots.strong import Strong

        line = Strong(known, seat, seconds).decide(rng)
    else:
        line = (greedy.easy if level == "easy" else greedy.medium)(known, seat, rng)
    return line.opening(known, seat)
