import re

import pytest
from sqlmodel import SQLModel
from websockets import ConnectionClosed

from tests.admin.console import run_sql


def closing_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda: False)
    return closed.value.rcvd.code


def say(client, text):
    client.send(type="chat", text=text)
    client.until(lambda: text in [line["text"] for line in client.chat])
    return client.chat[-1]["id"]


def test_abandoning_ends_the_match_once(admin, site):
    table = site.table()
    table.play(moves=5)
    assert admin.post(f"/matches/{table.id}/abandon").status_code == 303
    ana = table.players[0]
    ana.until(lambda: ana.view["status"] == "abandoned")
    assert admin.log(table.id)[-1][1:4] == ["abandon", "", "Admin"]
    assert admin.post(f"/matches/{table.id}/abandon").json()["code"] == "match_over"
    assert admin.audit(table.id) == ["Abandoned the match"]


def test_deleting_leaves_only_the_audit_line(admin, site):
    table, other = site.table(), site.table()
    say(table.players[0], "hello")
    assert admin.post(f"/matches/{table.id}/delete").status_code == 303
    assert closing_code(table.players[0]) == 4404
    holding = [
        name for name in SQLModel.metadata.tables if table.id in str(run_sql(site, f"SELECT * FROM {name}"))
    ]
    assert holding == ["audit"]
    assert site.http.get(f"/api/matches/{table.id}/record").status_code == 404
    assert admin.post(f"/matches/{table.id}/delete").status_code == 404
    assert admin.audit(table.id) == ["Deleted the match"]
    other.play(moves=2)


def test_a_removed_chat_line_disappears_at_the_table(admin, site):
    table, other = site.table(), site.table()
    ana, ben = table.players
    rude, _ = say(ana, "<b>rude</b>"), say(ben, "kind")
    assert "&lt;b&gt;rude" in admin.page(f"/matches/{table.id}")
    assert admin.post(f"/matches/{other.id}/chat/{rude}/remove").json()["code"] == "admin_no_such_line"
    assert admin.post(f"/matches/{table.id}/chat/{rude}/remove").status_code == 303
    ben.until(lambda: [line["text"] for line in ben.chat] == ["kind"])
    assert "rude" not in admin.page(f"/matches/{table.id}")
    assert (admin.audit(table.id), admin.audit(other.id)) == ([f"Removed chat line {rude}"], [])


def test_a_new_seat_link_replaces_the_old_and_the_table_is_told(admin, site):
    table = site.table()
    ana, ben = table.players
    answer = admin.post(f"/matches/{table.id}/seats/0/link")
    token = re.search(rf"/m/{table.id}#seat=([\w-]+)", answer.text)[1]
    assert answer.headers["cache-control"] == "no-store"
    assert table.connect(0).you is None
    assert closing_code(ana) == 4401
    ben.until(lambda: {"type": "relink", "seat": 0} in ben.events)
    assert admin.audit(table.id) == ["Issued a new link for seat 0"]

    old, table.tokens[0] = table.tokens[0], token
    table.close()
    table.play(moves=4)
    seen = [admin.page(path) for path in (f"/matches/{table.id}", "/audit", "/matches.csv")]
    assert not re.search(f"{token}|{old}", "".join([*seen, site.output, admin.server.output]))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("{id}/seats/1/link", 409),  # a bot
        ("{id}/seats/-1/link", 409),
        ("{id}/seats/x/link", 422),
        ("{id}/chat/99999999999999999999/remove", 422),
        *((f"no%00such/{deed}", 404) for deed in ("abandon", "delete", "spectators", "chat/1/remove")),
    ],
)
def test_a_deed_that_cannot_be_done_is_refused_and_not_audited(admin, site, path, status):
    match_id = site.create(bots=["easy"])
    before = run_sql(site, "SELECT count(*) FROM audit")
    assert admin.post("/matches/" + path.format(id=match_id)).status_code == status
    assert run_sql(site, "SELECT count(*) FROM audit") == before
