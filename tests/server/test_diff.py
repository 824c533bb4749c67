import json
from random import Random

import jsonpatch
from hypothesis import given
from hypothesis import strategies as st

from app.engine import Options
from app.rooms.diff import diff
from app.rooms.match import Match
from tests.support.table import eager

keys = st.sampled_from("abcde")
values = st.recursive(
    st.none() | st.integers(2, 4) | st.lists(st.integers(2, 4)), lambda v: st.dictionaries(keys, v)
)
views = st.dictionaries(keys, values)


@given(views, views)
def test_a_patch_turns_one_view_into_the_other(old, new):
    assert jsonpatch.apply_patch(old, diff(old, new)) == new
    assert diff(new, new) == []


def test_a_later_move_never_changes_a_view_that_was_sent():
    chance, match = Random(1), Match("id", Options())
    match.enter(0, "join red Ana", "player")
    match.enter(1, "join blue Ben", "player")
    while not match.ended:
        view = match.view()
        sent = json.dumps(view)
        seat = next(iter(match.prompts))
        match.enter(seat, eager(match.state.asked[seat], chance), "player")
        assert json.dumps(view) == sent
