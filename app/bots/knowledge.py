"""What one seat may know. Every bot thinks about this position, never the true one."""

from app.engine import Seat, State
from app.engine.referee import advance
from app.engine.state import POWER_CARDS


def known_to(state: State, seat: Seat) -> State:
    """A copy in which the others have not set their discs, and have retrieved their highest cards."""
    known = state.copy()
    for other in state.clockwise(seat)[1:]:
        played = set(state.played[other])
        unplayed = [value for value in POWER_CARDS if value not in played]
        retrieved = sorted(played, reverse=True)[: len(state.hands[other]) - len(unplayed)]
        known.hands[other] = tuple(sorted(unplayed + retrieved))
    if known.step and any(known.discs):
        known.discs = tuple(disc if owner == seat else None for owner, disc in enumerate(state.discs))
        known.steps.append(known.step)
        advance(known)
    return known
