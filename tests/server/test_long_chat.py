"""A chat that has outgrown what is shown."""

from app.storage.chat import SHOWN


def say(client, texts):
    for text in texts:
        client.send(type="chat", text=text)
        client.until(lambda text=text: client.chat and client.chat[-1]["text"] == text)


def greeted(table, seat=None):
    return table.connect(seat).next("chat")["lines"]


def test_a_room_in_memory_shows_the_lines_that_a_restart_would(own_server):
    server = own_server()
    table = server.table()
    say(table.players[0], ["Hola", "Your move"])
    say(table.spectator, [f"line {number}" for number in range(SHOWN + 5)])
    before = greeted(table), greeted(table, 1)

    assert [line["text"] for line in before[0]] == [f"line {number}" for number in range(5, SHOWN + 5)]
    assert [line["text"] for line in before[1]] == ["Hola", "Your move"]
    table.close()
    server.stop()
    server.start()
    assert (greeted(table), greeted(table, 1)) == before


def test_lines_sent_all_at_once_reach_everyone_once_and_in_order(server):
    table = server.table(players=5)
    players = table.players
    for number in range(20):
        for seat, player in enumerate(players):
            player.send(type="chat", text=f"{seat} {number}")

    for player in players:
        player.until(lambda player=player: len(player.chat) >= 100)
        assert player.chat == greeted(table)
