"""Starts a match and takes its moves. A move is legal if it is among the offered options."""

from app.engine.notation import Actor, Move
from app.engine.options import Options
from app.engine.setup import SetUp
from app.engine.state import State


class IllegalMove(ValueError):
    """The move was not on offer. The state is unchanged."""


def new_match(options: Options) -> State:
    state = State(options)
    state.steps.append(SetUp())
    advance(state)
    return state


def play(state: State, by: Actor, move: Move) -> None:
    """Make a move, and run the rules on to the next decision."""
    step = state.step
    if step is None or move not in state.asked.get(by, ()):
        raise IllegalMove(_why_not(state, by))
    step.play(state, by, move)
    advance(state)


def advance(state: State) -> None:
    steps = state.steps
    while steps:
        step = steps.pop()
        if asked := step.ask(state):
            state.step, state.asked = step, asked
            return
    state.step, state.asked = None, {}


def _why_not(state: State, by: Actor) -> str:
    if state.over:
        return "the match is already over"
    if by not in state.asked:
        deciding = " and ".join(actor if isinstance(actor, str) else f"seat {actor}" for actor in state.asked)
        return f"it is for {deciding} to decide"
    options = list(dict.fromkeys(state.asked[by]))
    more = f" and {len(options) - 12} more" if len(options) > 12 else ""
    return f"it is not among the options: {', '.join(options[:12])}{more}"
