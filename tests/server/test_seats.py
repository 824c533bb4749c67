import pytest

from tests.support.table import Client, bearer

KEY = "a-secret-random-key-of-some-length"


def join(server, match_id, **body):
    return server.http.post(f"/api/matches/{match_id}/seats", json=body)


def test_the_last_seat_starts_the_match_and_a_third_is_refused(server):
    match_id = server.create()
    watcher = Client(server.url, match_id)
    assert join(server, match_id, name="Ana").json()["seat"] == 0
    watcher.next("update")
    assert (watcher.view["status"], watcher.view["scores"], watcher.you) == ("waiting", [0, 0], None)

    assert join(server, match_id, name="Ben").json()["seat"] == 1
    watcher.next("update")
    assert (watcher.view["status"], watcher.view["asked"]["kind"]) == ("playing", "power")

    refused = join(server, match_id, name="Cem")
    assert (refused.status_code, refused.json()["code"]) == (409, "match_full")
    watcher.close()


def test_a_repeated_key_gets_the_same_seat_and_token_even_when_the_match_is_full(server):
    match_id = server.create()
    first = join(server, match_id, name="Ana", key=KEY)
    server.join(match_id, "Ben")
    again = join(server, match_id, name="Ana", key=KEY)
    assert (again.status_code, again.json()) == (201, first.json())


def test_loading_the_room_link_takes_no_seat(server):
    match_id = server.create()
    assert server.http.get(f"/m/{match_id}").status_code == 200
    assert server.http.get(f"/api/matches/{match_id}/record").json()["seats"] == [None, None]


def test_the_cookie_holds_the_seat_like_the_token(server):
    match_id = server.create()
    cookie = join(server, match_id, name="Ana").headers["set-cookie"]
    client = Client(server.url, match_id, headers={"Cookie": cookie.split(";")[0]})
    assert client.you["seat"] == 0
    client.close()


def test_a_token_of_another_match_only_watches(server):
    client = Client(server.url, server.create(), server.join(server.create(), "Ana"))
    assert client.you is None
    assert client.ask(type="move", prompt=0, move="end")["code"] == "not_seated"
    client.close()


def test_each_owner_has_a_colour_of_its_own(server):
    match_id = server.create(dummy_colour="blue")
    assert join(server, match_id, name="Ana", colour="blue").json()["code"] == "colour_taken"
    server.join(match_id, "Ana", colour="green", dummy_colour="red")
    assert join(server, match_id, name="Ben", colour="green").json()["code"] == "colour_taken"
    assert join(server, match_id, name="Ben", dummy_colour="yellow").json()["code"] == "dummy_chosen"
    view = server.table(match_id).spectator.view
    assert ([seat["colour"] for seat in view["seats"]], view["dummy_colour"]) == (["green", "blue"], "red")


@pytest.mark.parametrize(
    "options",
    [{"players": 1}, {"players": "2"}, {"rounds": 7}, {"veto": "no"}, {"player": 3}, {"bots": ["clever"]},
     {"bots": ["easy"] * 3}, {"players": 3, "dummy_colour": "red"}, []],
)  # fmt: skip
def test_bad_options_get_a_clear_refusal(server, options):
    response = server.http.post("/api/matches", json=options)
    assert response.status_code == 422
    assert not response.json()["message"].startswith("error.")


@pytest.mark.parametrize(
    ("name", "code"),
    [("", "name_blank"), (" \t", "name_blank"), ("\u200b\u3164\u2800", "name_blank"), ("\x00", "name_blank"),
     ("x" * 25, "name_too_long"), ("e" + "\u0301" * 40, "name_too_long")],
)  # fmt: skip
def test_a_blank_invisible_or_overlong_name_is_refused_with_the_reason(server, name, code):
    match_id = server.create()
    response = join(server, match_id, name=name)
    assert (response.status_code, response.json()["code"]) == (422, code)
    assert join(server, match_id, name="Ana").json()["seat"] == 0


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("  Jose\u0301\nMaría ", "José María"), ("👨‍👩‍👧‍👦" * 24, None),
     ("ليلى", None), ("<b>undo 1</b>", None), ("\u202eAna", "Ana")],
)  # fmt: skip
def test_names_keep_accents_emoji_and_any_script(server, typed, shown):
    match_id = server.create()
    server.join(match_id, typed)
    assert server.table(match_id).spectator.view["seats"][0]["name"] == (shown or typed)


def test_errors_come_in_the_readers_language(server):
    response = server.http.get("/api/matches/nothing/record", headers={"Accept-Language": "de-AT, en;q=0.5"})
    assert (response.status_code, response.json()["message"][:12]) == (404, "Diese Partie")


def test_a_seat_can_be_given_up_before_the_start_only(server):
    match_id = server.create(players=3)
    ana, ben = server.join(match_id, "Ana"), server.join(match_id, "Ben")

    def leave(seat, token):
        return server.http.delete(f"/api/matches/{match_id}/seats/{seat}", headers=bearer(token))

    assert leave(0, ben).json()["code"] == "not_your_seat"
    assert leave(0, ana).status_code == 204
    assert join(server, match_id, name="Cem").json()["seat"] == 0
    assert leave(0, ana).json()["code"] == "not_seated"
    server.join(match_id, "Dora")
    assert leave(1, ben).json()["code"] == "already_started"


def test_a_seat_link_opens_the_seat_on_another_device(server):
    table = server.table()
    link = table.post("seat-links", 1).json()
    claimed = server.http.post(f"/api/matches/{table.id}/claim", json=link)
    assert claimed.json() == {"seat": 1}
    assert table.connect(headers={"Cookie": claimed.headers["set-cookie"].split(";")[0]}).you["seat"] == 1
    assert server.http.post(f"/api/matches/{table.id}/claim", json={"token": "guess"}).status_code == 403


def test_when_one_of_two_resigns_the_other_wins(server):
    table = server.table()
    table.play(10)
    assert table.post("resign", 0).status_code == 204
    table.sync(table.players[1].next("update")["seq"])
    assert table.record()["result"] == {"status": "finished", "winners": [1], "resigned": [0]}
    assert [player.prompt for player in table.players] == [None, None]
    assert table.post("resign", 1).json()["code"] == "match_over"


def test_a_rematch_carries_everyone_along_and_is_made_once(server):
    table = server.table(rounds=6, dummy_colour="yellow")
    assert table.post("rematch", 0).json()["code"] == "not_over"
    table.post("resign", 0)
    before = table.spectator.view
    rematch = table.post("rematch", 1).json()["id"]
    assert table.post("rematch", 0).json()["id"] == rematch
    table.spectator.until(lambda: table.spectator.view["rematch"] == rematch)

    ben = Client(server.url, rematch, table.tokens[1])
    assert (ben.you["seat"], ben.view["status"], ben.view["dummy_colour"]) == (1, "playing", "yellow")
    assert ben.view["seats"] == [seat | {"resigned": False} for seat in before["seats"]]
    assert ben.view["options"] == before["options"]
    ben.close()
