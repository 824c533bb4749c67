import json
from itertools import pairwise

import pytest
from websockets.exceptions import ConnectionClosed

from app.engine import Options
from app.engine.record import replay
from tests.support.games import position_where
from tests.support.table import Client


def both_set_discs(state):
    return state.step.kind == "disc" and len(state.asked) == 2


def test_one_command_gives_one_update_with_its_draws_and_forced_moves(server):
    table = server.table()
    spectator, commands = table.spectator, 0
    while spectator.view["round"] < 3:
        assert len(table.mover.prompt["options"]) > 1 or table.mover.prompt["options"] == ["end"]
        table.play(1, seed=commands)
        commands += 1
    assert sum(json.loads(frame)["type"] == "update" for frame in spectator.frames) == commands
    assert len(table.record()["moves"]) > commands + 12


def test_you_is_sent_to_its_seat_only_and_only_when_it_changed(server):
    table = server.table()
    spectator = table.spectator
    table.play(60)
    assert not any("you" in json.loads(frame) for frame in spectator.frames)
    for seat, player in enumerate(table.players):
        yous = [message["you"] for message in map(json.loads, player.frames) if "you" in message]
        assert {you["seat"] for you in yous} == {seat}
        assert all(old != new for old, new in pairwise(yous))


def test_a_prompts_id_is_the_seq_at_which_it_opened_and_its_options_are_the_engines(server):
    table = server.table()
    table.play(3)
    record = table.record()
    state = replay(Options(), [(m["by"], m["move"]) for m in record["moves"]])
    prompt = table.mover.prompt
    assert prompt == {"id": table.mover.seq, "kind": state.step.kind, "options": list(*state.asked.values())}


def test_a_repeated_move_is_stale_and_an_unoffered_one_illegal(server):
    table = server.table()
    mover = table.mover
    prompt = mover.prompt
    assert mover.move("power 14")["code"] == "illegal_move"
    assert mover.move("resign")["code"] == "illegal_move"
    table.move(prompt["options"][0])
    assert mover.ask(type="move", prompt=prompt["id"], move=prompt["options"][0])["code"] == "stale_prompt"
    assert table.connect().seq == mover.seq


@pytest.mark.parametrize(
    "frame", ["", "{", "[]", '{"type": "dance"}', '{"type": "move", "prompt": "1", "move": "end"}', b"{}"]
)
def test_a_bad_frame_is_rejected_and_the_socket_goes_on(server, frame):
    mover = server.table().mover
    mover.socket.send(frame)
    assert mover.next("rejected")["code"] == "bad_message"
    assert mover.move(mover.prompt["options"][0])["type"] == "update"


def test_one_seats_disc_leaves_the_others_prompt_open_and_stays_secret(server):
    table = server.table(server.seed(*position_where(both_set_discs)))
    prompt = table.players[0].prompt
    table.move("disc toledo", seat=1)
    assert (table.players[0].prompt, table.players[1].you["disc"]) == (prompt, "toledo")
    assert table.record()["moves"][-1] == {"by": 1, "move": "disc ?"}
    table.move("disc aragon", seat=0)
    assert {"by": 1, "move": "disc toledo"} in table.record()["moves"][-10:]


def test_a_match_that_does_not_exist_closes_the_socket_with_a_reason(server):
    client = Client(server.url, "nothing", snapshot=False)
    assert client.receive()["code"] == "no_such_match"
    with pytest.raises(ConnectionClosed) as closed:
        client.receive()
    assert closed.value.rcvd.code == 4404


def test_presence_follows_players_and_spectators(server):
    table = server.table()
    ana, ben, spectator = table.connect(0), table.connect(1), table.connect()
    ana.until(lambda: ana.presence == {"type": "presence", "seats": [0, 1], "watching": 1})
    ben.close()
    spectator.close()
    ana.until(lambda: ana.presence == {"type": "presence", "seats": [0], "watching": 0})
    assert table.connect().seq == ana.seq


def test_spectators_chat_reaches_the_players_only_after_the_end(server):
    table = server.table()
    ana, spectator = table.players[0], table.spectator

    def texts(client):
        return [line["text"] for line in client.chat]

    spectator.send(type="chat", text="Take the King!", name="Cem")
    spectator.next("chat")
    ana.send(type="chat", text=" <b>Hola</b> ", name="Not Ana")
    assert ana.next("chat")["lines"][0]["name"] == "Ana"
    spectator.next("chat")
    assert (texts(ana), texts(spectator)) == (["<b>Hola</b>"], ["Take the King!", "<b>Hola</b>"])
    ben = table.connect(1)
    ben.next("chat")
    assert texts(ben) == ["<b>Hola</b>"]

    table.post("resign", 1)
    ana.next("chat")
    assert ana.chat == spectator.chat


@pytest.mark.parametrize(("text", "code"), [(" ", "chat_blank"), ("x" * 501, "chat_too_long")])
def test_a_blank_or_overlong_chat_line_is_rejected(server, text, code):
    assert server.table().players[0].ask(type="chat", text=text)["code"] == code
