"""Quick answers to a special action: Vetoes, withdrawals and discs, each by a single look ahead."""

from app.bots.line import Line, Worth, turns_after
from app.engine import Seat, State
from app.engine.state import replaced

# What keeping a Veto is worth, in points.
_VETO_NEXT_ROUND = 2.5
_VETO_THIS_ROUND = 1.0


def answered(line: Line, worth: Worth) -> Line:
    """The line, once everyone has answered what the special action asks of them."""
    while line.kind in ANSWERS:
        line = ANSWERS[line.kind](line, worth)
    return line


def best_step(line: Line, worth: Worth) -> Line:
    seat = line.seat
    return max(map(line.then, line.options), key=lambda after: worth(after.state, seat))


def _veto(line: Line, worth: Worth) -> Line:
    holder = line.seat
    allowed, *vetoed = (answered(line.then(move), worth) for move in line.options)
    best = max(vetoed, key=lambda after: worth(after.state, holder))
    saved = worth(best.state, holder) - worth(allowed.state, holder)
    return best if saved >= _veto_price(line.state, holder) else allowed


def _veto_price(state: State, holder: Seat) -> float:
    if state.vetoes[holder][0] > state.round:
        return _VETO_NEXT_ROUND
    return _VETO_THIS_ROUND if set(turns_after(state, state.seat)) - {holder} else 0


def _discs(line: Line, worth: Worth) -> Line:
    """Each in turn picks its best region, given the picks so far."""
    asked = line.state.asked
    picks = tuple(options[0] for options in asked.values())
    for index, seat in enumerate(asked):
        assert isinstance(seat, int)
        tries = [replaced(picks, index, move) for move in asked[seat]]
        values = [worth(line.then(*discs).state, seat) for discs in tries]
        picks = tries[values.index(max(values))]
    return line.then(*picks)


ANSWERS = {"veto": _veto, "withdraw": best_step, "disc": _discs}
