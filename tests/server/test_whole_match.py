import json

import pytest

from app.engine.record import read_record, verify


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_match_is_played_to_the_end_and_every_screen_agrees(server, players):
    table = server.table(players=players, rounds=6)
    spectator = table.spectator
    table.play()

    latecomer = table.connect()
    assert latecomer.view["status"] == "finished"
    for client in [*table.players, spectator]:
        assert (client.seq, client.view, client.events) == (latecomer.seq, latecomer.view, latecomer.events)
    state = verify(read_record(json.dumps(table.record()).encode()))
    assert state.over
    assert (state.scores, state.leaders) == (latecomer.view["scores"], latecomer.view["winners"])


def test_play_goes_on_after_a_restart_with_the_same_prompts(own_server, database_url):
    server = own_server(database_url)
    table = server.table()
    table.play(60)
    before = [(player.seq, player.view, player.you, player.events) for player in table.players]
    table.close()

    server.stop()
    server.start()

    assert [(player.seq, player.view, player.you, player.events) for player in table.players] == before
    table.play()
    assert table.spectator.view["status"] == "finished"
    assert '"level"' not in server.output
