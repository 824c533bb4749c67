import json

from app.engine.record import read_record, verify


def test_a_person_plays_a_bot_to_the_end_with_hints_on(server):
    table = server.table(bots=["easy"], rounds=6)
    assert table.players[0].view["hints"]
    table.play()
    record = table.record()
    assert verify(read_record(json.dumps(record).encode())).over
    assert all(move.get("bot", False) == (move["by"] == 1) for move in record["moves"])


def test_a_seated_player_gives_an_empty_seat_to_a_bot(server):
    match_id = server.create(players=3)
    url = f"/api/matches/{match_id}/bots"
    assert server.http.post(url, json={"level": "easy"}).json()["code"] == "not_seated"
    seated = {"Authorization": f"Bearer {server.join(match_id, 'Ana')}"}
    assert server.http.post(url, json={"level": "easy"}, headers=seated).json() == {"seat": 2}
    view = server.table(match_id).spectator.view
    assert ([seat["bot"] for seat in view["seats"]], view["hints"]) == ([None, None, "easy"], False)
    assert len({seat["colour"] for seat in view["seats"]}) == 3


def test_with_three_a_bot_takes_over_from_a_player_who_resigns(server):
    table = server.table(players=3, rounds=6)
    table.play(20)
    before = len(table.record()["moves"])
    table.post("resign", 2)
    table.sync(table.players[0].next("update")["seq"])
    table.play()

    record = table.record()
    assert record["seats"][2]["resigned"]
    assert "result" not in record
    for number, move in enumerate(record["moves"]):
        assert move.get("bot", False) == (move["by"] == 2 and number >= before)


def test_a_match_is_abandoned_when_the_last_person_resigns(server):
    table = server.table(players=3, bots=["easy", "easy"])
    table.post("resign", 0)
    assert table.record()["result"] == {"status": "abandoned", "winners": [], "resigned": [0]}
