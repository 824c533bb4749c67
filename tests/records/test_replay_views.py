"""A replay shows what the rules give, and no secret before the end."""

import json

import pytest

from app.engine.record import replay
from app.engine.view import public_view
from tests.records.samples import Script, positions, replay_bytes, script
from tests.support.games import game, position_asking, position_where


def told(match):
    return positions(json.loads(replay_bytes(match)))


@pytest.mark.parametrize("number", [2, 8])
def test_an_ended_match_shows_each_position_with_its_secrets(number):
    record, found = game(number), told(script(number).seat_everyone().play().match)
    decisions = {at for at, (by, _) in enumerate(record.moves, 1) if by != "chance"}
    assert decisions <= {position["at"] for position in found}
    for position in found:
        state = replay(record.options, record.moves[: position["at"]])
        expected = public_view(state, open_castillo=True) | {"hands": state.hands, "discs": state.discs}
        assert position["view"].items() >= json.loads(json.dumps(expected)).items()
    assert [position["view"]["status"] for position in found[-2:]] == ["playing", "finished"]


def test_a_live_replay_ends_on_what_a_spectator_sees():
    match = script(2).seat_everyone().play(120).match
    found = told(match)
    assert found[-1]["view"] == json.loads(json.dumps(match.view()))
    assert [event for position in found for event in position["events"]] == json.loads(
        match.chronicle.encoded()
    )
    assert all(position["view"]["board"]["castillo"] is None for position in found)


def two_discs_asked(state):
    return (
        state.step.kind == "disc" and len(state.asked) == 2 and all(len(o) > 1 for o in state.asked.values())
    )


@pytest.mark.parametrize(
    ("position", "field"),
    [(lambda: position_where(two_discs_asked), "region"), (lambda: position_asking("retrieve"), "value")],
    ids=["disc", "retrieve"],
)
def test_a_secret_changes_no_byte_until_the_match_ends(position, field):
    twins = [Script(*position()).seat_everyone().play() for _ in range(2)]
    seat, options = next(iter(twins[0].match.state.asked.items()))
    for twin, secret in zip(twins, options, strict=False):
        twin.note(seat, secret)
    assert replay_bytes(twins[0].match) == replay_bytes(twins[1].match)
    for twin, secret in zip(twins, options, strict=False):
        last = told(twin.note(seat, "resign").match)[-1]
        assert last["move"] == secret
        assert str(last["events"][0][field]) == secret.split()[1]


def test_a_move_that_was_taken_back_is_not_replayed():
    plain, undone = (Script(*position_asking("take")).seat_everyone().play() for _ in range(2))
    seat, options = next(iter(undone.match.state.asked.items()))
    undone.note(seat, options[0]).note(seat, f"undo {undone.match.seq}")
    assert replay_bytes(undone.match) == replay_bytes(plain.match)


def test_a_resignation_is_told_where_the_bot_takes_over():
    found = told(script(8).seat_everyone().play(60).note(1, "resign").play().match)
    at = next(n for n, position in enumerate(found) if position["view"]["seats"][1]["resigned"])
    assert found[at]["events"][-1] == {"type": "resign", "seat": 1, "bot": "medium"}
    assert (found[at + 1]["by"], found[at + 1]["bot"]) == (1, True)
    assert not any(position["bot"] for position in found[: at + 1])
