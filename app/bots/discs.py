"""Setting the secret disc: a mixed choice, so that watching a bot does not tell where it will point."""

from functools import cache
from math import exp
from random import Random

from app.bots.line import Line, Worth
from app.engine import Move, Seat, State
from app.engine.state import replaced

# A region that is this many points worse is chosen e times less often.
_TEMPERATURE = 0.4


def set_disc(state: State, seat: Seat, worth: Worth, rng: Random, rehearsals: int) -> Line:
    """Smooth fictitious play: all rehearse the choice, leaning to what has done well against the others."""
    seats = [asked for asked in state.asked if isinstance(asked, int)]
    options = [state.asked[asked] for asked in seats]

    @cache
    def outcome(discs: tuple[Move, ...]) -> State:
        return Line(state).then(*discs).state

    @cache
    def payoff(discs: tuple[Move, ...], index: int) -> float:
        return worth(outcome(discs), seats[index])

    totals = [[0.0] * len(moves) for moves in options]
    picks = tuple(map(rng.choice, options))
    history = []
    for rehearsal in range(1, rehearsals + 1):
        for index, moves in enumerate(options):
            for option, move in enumerate(moves):
                totals[index][option] += payoff(replaced(picks, index, move), index)
        picks = tuple(
            rng.choices(moves, _leaning(total, rehearsal))[0]
            for moves, total in zip(options, totals, strict=True)
        )
        history.append(picks[seats.index(seat)])
    # The picks circle round the balance, so it is their average that cannot be exploited.
    return Line(state, ((seat, rng.choice(history[rehearsals // 3 :])),))


def _leaning(totals: list[float], rehearsals: int) -> list[float]:
    best = max(totals)
    return [exp((total - best) / rehearsals / _TEMPERATURE) for total in totals]
