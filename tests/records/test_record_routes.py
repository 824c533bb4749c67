"""Uploading, downloading and playing on, over HTTP."""

import json

import pytest
from limits import parse

from app.storage import archive
from app.web.limits import RATES
from tests.records.samples import document, encoded, positions, upload
from tests.support.games import game


def with_move(number, entry):
    moves = document()["moves"]
    return encoded(moves=[*moves[: number - 1], entry, *moves[number:]])


BAD = {
    "empty": (b" \r\n", "is empty", "ist leer"),
    "cut_off": (encoded()[:900], "cut off at line 1", "bricht in Zeile 1"),
    "too_large": (b" " * 2_000_001, "too large", "zu groß"),
    "too_deep": (b"[" * 200_000, "nested too deeply", "zu tief"),
    "not_json": (b"1. e4 e5", "not valid JSON", "kein gültiges JSON"),
    "not_text": (b"\x89PNG\r\n\x1a\n", "not text", "kein Text"),
    "huge_number": (b"9" * 5000, "number too long", "zu lang"),
    "not_a_record": (b"[]", "not an El Grande record", "kein El-Grande-Protokoll"),
    "unknown_format": (encoded(format=2), "format 2", "Format 2"),
    "missing_key": (encoded(moves=None), "is missing", "fehlt"),
    "bad_scores": (encoded(scores=["58", 70.5]), "whole numbers", "ganze Zahlen"),
    "bad_options": (encoded(options={"players": 6}), "cannot be 6", "nicht 6 sein"),
    "bad_move": (with_move(3, {"by": True, "move": "end"}), "Move 3 needs", "Schritt 3 braucht"),
    "illegal_move": (with_move(11, {"by": 0, "move": "<b>\ud800"}), "which are power 1, ", "(power 1, "),
    "move_out_of_turn": (with_move(11, {"by": 1, "move": "power 1"}), "for 0 to decide", "war aber 0"),
    "move_after_end": (with_move(229, {"by": 1, "move": "end"}), "Move 229", "schon zu Ende"),
    "masked_move": (with_move(75, {"by": 1, "move": "disc ?"}), "is masked", "ist verdeckt"),
    "wrong_score": (encoded(scores=[70, 58]), "give [58, 70]", "aber [58, 70]"),
    "wrong_result": (encoded(result={"winners": [0]}), "does not follow", "passt nicht"),
}


@pytest.mark.parametrize("code", BAD)
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_stored(server, code):
    (data, english, german), stored = BAD[code], server.query(archive.count_ended)
    answer = server.http.post("/api/records", content=data)
    page = server.http.post("/upload", files={"file": data}, headers={"accept-language": "de"})
    assert answer.status_code == page.status_code == (413 if code == "too_large" else 422)
    assert answer.json()["code"] == f"record_{code}"
    assert english in answer.json()["message"]
    assert german in page.text
    assert "<b>" not in page.text
    assert server.query(archive.count_ended) == stored


def test_a_form_without_a_file_says_so(server):
    page = server.http.post("/upload", data={"file": ""})
    assert (page.status_code, "The file is empty" in page.text) == (422, True)


def test_an_upload_leads_to_its_replay_in_any_language(server):
    page = server.http.post("/upload", files={"file": encoded(5)}, headers={"accept-language": "de"})
    again = server.http.post("/api/records", content=encoded(5))
    match_id = again.json()["id"]
    assert (page.status_code, page.headers["location"]) == (303, f"./m/{match_id}/replay")
    assert again.status_code == 200
    assert "Spieler 1 – Spieler 2" in server.http.get(f"/m/{match_id}/replay").text  # noqa: RUF001


def test_an_upload_does_not_choose_its_link(server):
    assert upload(server, encoded(id="A" * 16)) != "A" * 16


def test_a_played_match_downloads_and_uploads_as_itself(server):
    table = server.table()
    table.play(moves=12)
    table.post("resign", 0)
    file = server.http.get(f"/api/matches/{table.id}/download")
    assert file.headers["content-disposition"] == f'attachment; filename="el-grande-{table.id}.json"'
    assert json.loads(file.content) == table.record()
    assert upload(server, file.content) == table.id


def test_a_live_replay_is_served_up_to_the_present(server):
    table = server.table()
    table.play(moves=12)
    served = server.http.get(f"/api/matches/{table.id}/replay").json()
    assert (served["ended"], positions(served)[-1]["view"]) == (False, table.players[0].view)


@pytest.mark.parametrize("path", ["replay", "download", "review"])
def test_an_unknown_match_is_not_found(server, path):
    assert server.http.get(f"/api/matches/nothing/{path}").status_code == 404


def play_on(server, match_id, **body):
    return server.http.post(f"/api/matches/{match_id}/play-on", json=body)


def test_one_address_loads_only_so_many_replays(own_server):
    server = own_server(rate_limits=None)
    path, greedy = f"/api/matches/{server.create()}/replay", {"X-Forwarded-For": "192.0.2.1"}
    for _ in range(parse(RATES["replays"]).amount):
        assert server.http.get(path, headers=greedy).status_code == 200
    refused = server.http.get(path, headers=greedy)
    assert (refused.status_code, refused.json()["code"]) == (429, "rate_limited")
    assert server.http.get(path).status_code == 200


def test_playing_on_keeps_the_position_and_draws_afresh(server):
    match_id, moves = upload(server, encoded()), document()["moves"]
    played = next(n for n in range(60, len(moves)) if moves[n]["by"] == "chance")
    records = [server.table(play_on(server, match_id, move=played).json()["id"]).record() for _ in range(3)]
    assert all(record["moves"][:played] == moves[:played] for record in records)
    assert any(record["moves"] != moves[: len(record["moves"])] for record in records)


def test_playing_on_can_give_any_seat_to_a_bot(server):
    room = play_on(server, upload(server, encoded()), move=10, bots=["easy", None]).json()["id"]
    table = server.table(room)
    table.play(moves=1)
    assert [seat["bot"] for seat in table.record()["seats"]] == ["easy", None]
    assert table.record()["moves"][10]["bot"]


def test_playing_on_needs_an_ended_match_and_a_position_short_of_the_end(server):
    match_id, last = upload(server, encoded()), len(game(2).moves)
    assert play_on(server, match_id, move=last - 1).status_code == 201
    assert play_on(server, match_id, move=last).json()["code"] == "no_such_position"
    assert play_on(server, match_id, move=-1).status_code == 422
    assert play_on(server, match_id, move=9, bots=["easy"] * 3).json()["code"] == "too_many_bots"
    assert play_on(server, server.table().id, move=4).json()["code"] == "not_over"
