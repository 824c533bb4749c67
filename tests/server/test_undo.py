from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine import Options
from app.engine.record import replay
from app.engine.view import public_view
from app.rooms.match import Match, commands_in
from tests.support.games import position_asking, position_where
from tests.support.table import eager


def at(server, holds, players=2):
    return server.table(server.seed(*position_where(holds, players)))


def about_to_use(card, *, veto):
    def holds(state):
        held = any(state.vetoes[seat] for seat in state.opponents()) if state.seat >= 0 else False
        return state.step.kind == "turn" and state.card == card and state.special and held == veto

    return holds


def test_a_turn_is_undone_step_by_step_back_to_its_start(server):
    table = server.table(server.seed(*position_asking("recruit")))
    mover, spectator = table.mover, table.spectator
    seat, history, ids = mover.you["seat"], [], set()
    for _ in range(3):  # recruit, take, place
        history.append((spectator.view, spectator.events[:], table.record(), mover.prompt["options"]))
        ids.add(mover.prompt["id"])
        table.move(mover.prompt["options"][-1 if mover.prompt["kind"] == "recruit" else 0])

    for before in reversed(history):
        assert table.undo(seat)["type"] == "update"
        assert (spectator.view, spectator.events, table.record(), mover.prompt["options"]) == before
        assert mover.prompt["id"] not in ids
    assert mover.you["undo"] is None


def test_a_double_tap_undoes_once_and_only_the_mover_may(server):
    table = server.table(server.seed(*position_asking("recruit")))
    mover = table.mover
    other = table.players[1 - mover.you["seat"]]
    table.play(2)
    command, late = mover.you["undo"], mover.prompt
    assert other.you["undo"] is None
    assert other.ask(type="undo", id=command)["code"] == "cannot_undo"
    assert mover.ask(type="undo", id=command)["type"] == "update"
    assert mover.ask(type="undo", id=command)["code"] == "cannot_undo"
    assert mover.ask(type="move", prompt=late["id"], move=late["options"][0])["code"] == "stale_prompt"


@pytest.mark.parametrize(
    ("holds", "move"),
    [
        (lambda state: state.step.kind == "power", None),
        (lambda state: state.step.kind == "turn", "end"),
        (lambda state: state.step.kind == "veto", "allow"),
        (lambda state: state.step.kind == "score" and not any(state.vetoes), "score castillo"),
        (about_to_use("score_castillo", veto=False), "special"),
        (about_to_use("score_5s", veto=True), "special"),
    ],
)
def test_a_final_step_is_announced_as_such_and_cannot_be_undone(server, holds, move):
    table = at(server, holds)
    mover = table.mover
    move = move or mover.prompt["options"][0]
    assert move in mover.ask(type="preview", prompt=mover.prompt["id"])["final"]
    table.move(move)
    assert [player.you["undo"] for player in table.players] == [None, None]


def test_a_scoring_of_regions_can_be_undone(server):
    table = at(server, about_to_use("score_firsts", veto=False))
    mover = table.mover
    scores = mover.view["scores"]
    table.move("special")
    assert mover.view["scores"] != scores
    table.undo(mover.you["seat"])
    assert mover.view["scores"] == scores


def test_a_disc_is_undone_from_under_anothers_until_the_last_is_set(server):
    table = at(server, lambda state: state.step.kind == "disc" and len(state.asked) == 3, players=3)
    waiting = table.players[2].prompt
    table.move("disc toledo", seat=0)
    table.move("disc aragon", seat=1)
    table.undo(0)
    assert [player.you["disc"] for player in table.players] == [None, "aragon", None]
    assert table.players[2].prompt == waiting
    assert table.record()["moves"][-1] == {"by": 1, "move": "disc ?"}
    assert table.players[0].events == table.connect().events
    table.move("disc sevilla", seat=0)
    table.move("disc galicia", seat=2)
    assert [player.you["undo"] for player in table.players] == [None] * 3
    assert {"type": "discs", "regions": ["sevilla", "aragon", "galicia"]} in table.players[0].events


@settings(max_examples=25)
@given(st.integers(2, 5), st.integers(0, 2**32))
def test_with_undos_at_random_the_moves_that_stand_and_the_log_both_give_the_same_match(players, seed):
    chance, match, log = Random(seed), Match("id", Options(players, 6)), []
    for seat in range(players):
        log += match.enter(seat, "join red Ana", "player")
    while not match.ended:
        undoers = [seat for seat in range(players) if match.undo_id(seat)]
        if undoers and chance.random() < 0.3:
            seat, standing = chance.choice(undoers), match.moves[:]
            log += match.enter(seat, f"undo {match.undo_id(seat)}", "player")
            others = [move for move in standing if move.by != seat]
            assert [move for move in match.moves if move.by != seat] == others
        else:
            seat = chance.choice(list(match.prompts))
            log += match.enter(seat, eager(match.state.asked[seat], chance), "player")
        fresh = public_view(match.state)
        assert fresh == {field: match.view()[field] for field in fresh}, "a part of the view went stale"

    assert public_view(replay(match.options, [move[:2] for move in match.moves])) == public_view(match.state)
    loaded = Match("id", match.options)
    for command in commands_in(log):
        loaded.apply(command)
    assert (loaded.view(), loaded.chronicle.encoded()) == (match.view(), match.chronicle.encoded())
