"""The reference matches, and positions out of them."""

from functools import cache
from pathlib import Path

from app.engine import new_match, play
from app.engine.record import read_record

FILES = sorted((Path(__file__).parents[1] / "games").glob("*.json"))


@cache
def game(number):
    return read_record(FILES[number - 1].read_bytes())


def position_where(holds, players=2):
    """The options and moves up to the first position in any reference match for which `holds(state)`."""
    for number in range(1, len(FILES) + 1):
        record = game(number)
        if record.options.players != players:
            continue
        state = new_match(record.options)
        for played, (by, move) in enumerate(record.moves):
            if "chance" not in state.asked and holds(state):
                return record.options, record.moves[:played]
            play(state, by, move)
    raise LookupError("no reference match has such a position")


def position_asking(kind, players=2, card=None):
    """A real choice of this kind: the server would play a single option itself."""

    def holds(state):
        choice = all(len(options) > 1 for options in state.asked.values())
        return state.step.kind == kind and choice and card in (None, state.card)

    return position_where(holds, players)
