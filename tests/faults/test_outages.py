import psutil
import psycopg
import pytest

from app.storage.notices import CHANNEL
from tests.faults.outages import full_disk, locked_file, stopped
from tests.faults.relay import Relay
from tests.faults.watching import assert_stored, entries_of
from tests.support.server import Server
from tests.support.waiting import eventually

INSERT = b"INSERT INTO moves"


def first_option(client):
    return client.move(client.prompt["options"][0])


def assert_refused_and_resumed(server, outage):
    table = server.table()
    table.play(moves=2)
    spectator, mover = table.spectator, table.mover
    before = entries_of(server, table.id)
    with outage:
        assert first_option(mover)["code"] == "not_stored"
        refused = server.http.post("/api/matches")
        assert (refused.status_code, refused.json()["code"]) == (503, "not_stored")
        assert spectator.ask(type="ping") == {"type": "pong", "seq": len(before)}
    assert entries_of(server, table.id) == before
    assert first_option(mover)["type"] == "update"
    table.sync()
    table.play(moves=3)
    assert_stored(server, table.id, table.opened)


def test_a_locked_file(server):
    assert_refused_and_resumed(server, locked_file(server.database_url))


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux, to limit another process")
def test_a_full_disk(server):
    assert_refused_and_resumed(server, full_disk(server))


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_restarted_postgresql(cluster, postgres, mode):
    assert_refused_and_resumed(cluster[0], stopped(postgres, mode))


def test_the_health_check_fails_while_the_database_is_away(cluster, postgres):
    with stopped(postgres, "fast"):
        assert cluster[0].http.get("/healthz").status_code == 503
    assert cluster[0].http.get("/healthz").status_code == 200


@pytest.fixture(scope="module")
def relayed(postgres, tmp_path_factory):
    """A server that reaches its database through a relay. Our own queries go directly."""
    relay, url = Relay(postgres.port), postgres.new_database()
    server = Server(url.replace(f":{postgres.port}/", f":{relay.port}/"), tmp_path_factory.mktemp("relayed"))
    server.database_url = url
    yield server.start(), relay
    server.close()
    relay.close()


@pytest.mark.parametrize("delivered", [True, False])
def test_a_move_whose_answer_is_lost_is_played_once(relayed, delivered):
    server, relay = relayed
    table = server.table()
    seq = table.mover.seq
    relay.lose(INSERT, delivered=delivered)
    table.move(table.mover.prompt["options"][0])
    assert [entry.source for entry in entries_of(server, table.id)[seq:]].count("player") == 1
    assert_stored(server, table.id, table.players)
    assert relay.sprung


def test_a_seat_whose_commit_gets_no_answer_is_still_handed_over(relayed):
    server, relay = relayed
    match_id = server.create()
    relay.lose(INSERT, b"COMMIT")
    token = server.join(match_id, "Ana")
    assert relay.sprung
    assert [entry.move for entry in entries_of(server, match_id)] == ["join red Ana"]
    assert server.http.post(f"/api/matches/{match_id}/claim", json={"token": token}).json() == {"seat": 0}


def test_a_stored_move_is_never_called_not_stored_and_everyone_learns_of_it(relayed):
    server, relay = relayed
    table = server.table()
    mover, spectator = table.mover, table.spectator
    with psycopg.connect(server.database_url, autocommit=True) as other_process:
        other_process.execute(f"LISTEN {CHANNEL}")
        relay.lose(INSERT, stay_away=True)
        answer = first_option(mover)
        relay.away = False
        assert answer["code"] == "unconfirmed"
        # No second statement got through, so the notice came with the move.
        assert any(
            notice.payload.endswith(f"log {table.id}") for notice in other_process.notifies(timeout=10)
        )
    table.sync(spectator.next("update")["seq"])
    assert mover.seq == len(entries_of(server, table.id))
    assert_stored(server, table.id, table.opened)


def test_an_unconfirmed_move_that_never_arrived_can_be_played_again(relayed):
    server, relay = relayed
    table = server.table()
    mover = table.mover
    relay.lose(INSERT, delivered=False, stay_away=True)
    answer = first_option(mover)
    relay.away = False
    assert answer["code"] == "unconfirmed"
    assert len(entries_of(server, table.id)) == mover.seq
    assert first_option(mover)["type"] == "update"


def test_an_open_socket_holds_no_database_connection(cluster):
    table = cluster[0].table()
    for _ in range(50):
        table.connect()
    with psycopg.connect(cluster[0].database_url, autocommit=True) as connection:

        def states():
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            return [
                row[0] for row in connection.execute(f"SELECT state FROM pg_stat_activity WHERE {others}")
            ]

        eventually(lambda: set(states()) == {"idle"})
        assert len(states()) <= 2 * 7  # each process's pool, writer and listener
    table.play(moves=2)
