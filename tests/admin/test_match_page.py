import re

import pytest

from app.storage.admin.transcript import PAGE_SIZE
from app.storage.chat import add
from tests.admin.console import Console, run_sql, words
from tests.support.games import position_asking, position_where
from tests.support.waiting import eventually


def all_set_discs(players):
    return position_where(lambda state: len(state.asked) == players, players)


def without_ids_and_times(page, match_id):
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:]+Z", "", page.replace(match_id, ""))


def everything_shown(admin, match_id):
    page = admin.page(f"/matches/{match_id}")
    [line] = [line for line in admin.page("/matches.csv").splitlines() if match_id in line]
    return without_ids_and_times(page + line, match_id)


def test_the_page_has_every_entry_with_its_source(admin, site):
    table = site.table()
    table.play(until=lambda: table.mover.prompt["kind"] == "take")
    seat, move = table.mover.you["seat"], table.mover.prompt["options"][0]
    command = table.move(move)["seq"]
    table.undo(seat)
    table.play()
    stored = run_sql(
        site, "SELECT seq, move, source FROM moves WHERE match_id = :id ORDER BY seq", id=table.id
    )
    log = admin.log(table.id)
    assert [
        (int(seq), move.removesuffix(" undone"), source.lower()) for seq, move, _, source, _ in log
    ] == stored
    assert [row[1] for row in log if row[1].endswith("undone")] == [f"{move} undone"]
    assert log[command][1:3] == [f"undo {command}", ("Ana", "Ben")[seat]]
    assert "The log replays to the stored scores." in admin.page(f"/matches/{table.id}")


@pytest.mark.parametrize("kind", ["disc", "retrieve"])
@pytest.mark.parametrize("then", ["stands", "undone", "chosen again", "log breaks"])
def test_matches_that_differ_only_in_a_secret_look_the_same_until_the_end(server, kind, then):
    admin, shown, secrets = Console(server).sign_in(), [], {}
    position = all_set_discs(2) if kind == "disc" else position_asking(kind)
    for option in (0, -1):
        table = server.table(server.seed(*position))
        seat, secrets[table.id] = table.mover.you["seat"], table.mover.prompt["options"][option]
        seq = table.move(secrets[table.id])["seq"]
        if then in ("undone", "chosen again"):
            assert table.undo(seat)["type"] == "update"
        if then == "chosen again":
            table.move(secrets[table.id], seat)
        if then == "log breaks":
            entry = f"(:id, {seq + 1}, 0, 'power 99', 'player', 1)"
            run_sql(server, f"INSERT INTO moves VALUES {entry}", id=table.id)
        shown.append(everything_shown(admin, table.id))
    assert len(set(secrets.values())) == 2
    assert shown[0] == shown[1]
    assert f"{kind} ?" in shown[0]
    assert ("does not replay" in shown[0]) == (then == "log breaks")
    for match_id, secret in secrets.items():
        if then != "log breaks":
            admin.post(f"/matches/{match_id}/abandon")
            assert admin.log(match_id)[seq - 1][1].removesuffix(" undone") == secret
        admin.post(f"/matches/{match_id}/delete")


def test_shown_discs_are_shown_but_one_that_was_taken_back_is_not(server):
    admin, table = Console(server).sign_in(), server.table(server.seed(*all_set_discs(3)))
    options = table.players[0].prompt["options"]
    seq = table.move(options[0], 0)["seq"]
    table.move(options[1], 1)
    table.undo(0)
    table.move(options[2], 0)
    table.move(options[3], 2)
    moves = [row[1] for row in admin.log(table.id)[seq - 1 : seq + 4]]
    assert moves == ["disc ? undone", options[1], f"undo {seq}", options[2], options[3]]


def test_spectators_chat_is_hidden_in_a_live_match_unless_asked_for(admin, site):
    table = site.table()
    path = f"/matches/{table.id}"
    table.spectator.send(type="chat", text="Take the King", name="Coach")
    eventually(lambda: "1 line by a spectator is hidden" in admin.page(path))
    assert not re.search("Take the King|Coach", admin.page(path))
    assert "Take the King" in admin.post(f"{path}/spectators").text
    assert admin.audit(table.id) == ["Read the spectators\u2019 chat"]
    assert "Take the King" not in admin.page(path)
    table.post("resign", 0)
    assert "Take the King" in admin.page(path)


def test_a_long_chat_is_paged_from_its_end(server):
    admin, table = Console(server).sign_in(), server.table()
    lines = [f"line-{number}" for number in range(PAGE_SIZE + 3)]
    server.query(lambda connection: [add(connection, table.id, 0, "Ana", line) for line in lines])
    pages = [re.findall(r"line-\d+", admin.page(f"/matches/{table.id}", chat=number)) for number in (2, 1)]
    assert pages == [lines[:3], lines[3:]]


def test_an_entry_is_not_put_down_to_whoever_sat_there_later(server):
    match_id = server.create()
    token = server.join(match_id, "Early")
    server.http.delete(f"/api/matches/{match_id}/seats/0", headers={"Authorization": f"Bearer {token}"})
    server.join(match_id, "Late")
    assert [row[2] for row in Console(server).sign_in().log(match_id)] == ["Seat 0", "Seat 0", "Late"]


@pytest.mark.parametrize(
    ("damage", "report"),
    [
        (
            "UPDATE moves SET move = 'fly' WHERE match_id = :id AND seq = 9",
            "does not replay at entry 9: it is",
        ),
        ("DELETE FROM moves WHERE match_id = :id AND seq = 9", "entry 9 is missing"),
        ("DELETE FROM moves WHERE match_id = :id AND move = 'resign'", "not replay to the stored status"),
        ("UPDATE matches SET scores = '[7, 7]' WHERE id = :id", "[7, 7], but the log replays to [0, 0]"),
        ("UPDATE matches SET rounds = 7 WHERE id = :id", "stored options are not valid"),
    ],
)
def test_a_damaged_match_is_found_reported_and_deletable(admin, site, damage, report):
    table, sound = site.table(), site.table()
    table.post("resign", 0)
    run_sql(site, damage, id=table.id)
    check = admin.post("/check", after=table.id[:-1]).text
    assert re.search(r"\d+ match(es)? no longer replays?", check)
    assert "no longer replay" in admin.page()
    broken = admin.listed(status="broken")
    assert (table.id in broken, sound.id in broken) == (True, False)
    assert report in words(admin.page(f"/matches/{table.id}"))
    sound.play(moves=2)
    admin.post(f"/matches/{table.id}/delete")
    assert table.id not in admin.listed(status="broken")


def test_a_repaired_match_is_no_longer_reported(admin, site):
    table = site.table()
    for old, new, reported in (("join", "jion", True), ("jion", "join", False)):
        repair = f"UPDATE moves SET move = replace(move, '{old}', '{new}') WHERE match_id = :id"
        run_sql(site, repair, id=table.id)
        admin.page(f"/matches/{table.id}")
        assert (table.id in admin.listed(status="broken")) == reported


def test_a_match_in_play_that_has_lost_its_log_is_reported(server):
    admin, table = Console(server).sign_in(), server.table()
    assert "The log replays as far as it goes." in admin.page(f"/matches/{table.id}")
    run_sql(server, "DELETE FROM moves WHERE match_id = :id", id=table.id)
    assert "does not replay to the stored status" in admin.page(f"/matches/{table.id}")


def test_a_match_that_a_player_cannot_open_is_reported_without_a_check(admin, site):
    match_id = site.seed(*position_asking("take"))
    run_sql(site, "UPDATE moves SET move = 'fly' WHERE match_id = :id AND seq = 3", id=match_id)
    assert site.http.get(f"/api/matches/{match_id}/record").json()["code"] == "match_broken"
    assert match_id in admin.listed(status="broken")
