"""Several processes on one PostgreSQL database."""

import socket

import httpx
import psycopg
from sqlalchemy import text

from app.storage.tables import PRESENCE
from tests.faults import admin
from tests.faults.kills import end_under_load
from tests.faults.watching import (
    assert_stored,
    close_code,
    entries_of,
    figure,
    is_gone,
    process_of,
    workers_of,
)
from tests.support.waiting import eventually


def spread(table, servers):
    table.players = [table.connect(seat, servers[seat % len(servers)]) for seat in range(len(table.tokens))]
    return table.players


def sees(client, seats, watching=0):
    client.until(lambda: client.presence == {"type": "presence", "seats": seats, "watching": watching})


def test_moves_chat_and_presence_cross_processes(cluster):
    table = cluster[0].table()
    ana, ben = spread(table, cluster)
    spectator = table.connect(server=cluster[1])
    table.play(moves=40)
    assert_stored(cluster[0], table.id, table.opened)
    ana.send(type="chat", text="Hola")
    ben.until(lambda: [line["text"] for line in ben.chat] == ["Hola"])
    sees(ana, [0, 1], watching=1)
    ben.close()
    spectator.close()
    sees(ana, [0])


def test_the_admins_session_and_deeds_cross_processes(cluster):
    here, there = cluster
    table = here.table()
    ana, ben = spread(table, [here])
    session = admin.sign_in(here.http, here.url)

    table.tokens[0], revoked = admin.relink(there, session, table.id, 0), table.tokens[0]

    assert close_code(ana) == 4401
    assert table.connect(0).you["seat"] == 0
    assert here.http.post(f"/api/matches/{table.id}/claim", json={"token": revoked}).status_code == 403
    admin.act(there, session, f"matches/{table.id}/delete")
    assert close_code(ben) == 4404
    admin.act(there, session, "sign-out")
    assert here.http.get("/admin/audit", headers=session).status_code == 303


def test_a_bot_moves_once_although_two_processes_think_for_it(cluster):
    slow, quick = cluster
    table = slow.table(bots=["easy"])
    (ana,) = table.players
    table.play(until=lambda: ana.view["round"] == 2 and ana.prompt)
    (worker,) = workers_of(slow)
    worker.suspend()
    try:
        table.play(until=lambda: not ana.prompt)
        table.connect(server=quick)
        ana.until(lambda: ana.prompt)
        assert figure(slow, "bot_jobs") == 1
    finally:
        worker.resume()
    eventually(lambda: figure(slow, "bot_jobs") == 0)
    assert ana.ask(type="ping") == {"type": "pong", "seq": len(entries_of(slow, table.id))}
    table.play(moves=5)


def test_presence_that_could_not_be_stored_is_reported_later(cluster):
    table = cluster[0].table()
    ana, ben = spread(table, cluster)
    sees(ana, [0, 1])
    with psycopg.connect(cluster[0].database_url) as hung:
        hung.execute("SELECT FROM matches WHERE id = %s FOR UPDATE", [table.id])
        table.connect(server=cluster[1])
        ben.until(lambda: ben.presence and ben.presence["watching"] == 1)
    sees(ana, [0, 1], watching=1)


def test_when_a_process_is_killed_another_plays_its_bot_and_misses_its_people(cluster, own_server):
    survivor, doomed = cluster[0], own_server(cluster[0].database_url)
    busy = survivor.table()
    spread(busy, [doomed])
    table = survivor.table(bots=["easy"])
    (ana,) = spread(table, [doomed])
    table.play(until=lambda: ana.view["round"] == 2 and ana.prompt)
    (worker,) = workers_of(doomed)
    worker.suspend()
    table.play(until=lambda: not ana.prompt)
    spectator = table.connect(server=survivor)
    sees(spectator, [0], watching=1)

    end_under_load(survivor, [busy], doomed.kill, 20)

    worker.kill()
    # Rather than wait for the dead process's rows to expire.
    ours = PRESENCE.update().where(PRESENCE.c.watching == 0).values(expires_at=0)
    survivor.query(lambda connection: connection.execute(ours))
    spectator.until(lambda: spectator.seq > ana.seq)
    sees(spectator, [], watching=1)
    busy.close()
    busy.play(moves=3)


def test_a_hung_process_stops_no_match_and_catches_up(cluster):
    table = cluster[0].table()
    behind = table.connect(server=cluster[1])
    table.opened.remove(behind)
    process_of(cluster[1]).suspend()
    try:
        table.play(moves=10)
    finally:
        process_of(cluster[1]).resume()
    table.opened.append(behind)
    table.sync()
    assert_stored(cluster[0], table.id, table.opened)


def test_a_transaction_that_hangs_blocks_only_its_own_match_and_only_for_a_while(cluster):
    server = cluster[0]
    blocked, free = server.table(), server.table()
    with psycopg.connect(server.database_url) as hung:
        hung.execute("SELECT FROM matches WHERE id = %s FOR UPDATE", [blocked.id])
        mover = blocked.mover
        mover.send(type="move", prompt=mover.prompt["id"], move=mover.prompt["options"][0])
        free.play(moves=3)
        assert mover.next("update", "rejected")["code"] == "not_stored"
    blocked.play(moves=3)
    assert server.query(lambda c: c.scalar(text("SHOW idle_in_transaction_session_timeout"))) == "10s"


def test_processes_that_start_at_once_migrate_once(postgres, own_server):
    url = postgres.new_database()
    with psycopg.connect(url) as gate, psycopg.connect(url, autocommit=True) as watcher:
        # Until this is rolled back nobody can make the table, so all of them find a migration due.
        gate.execute("CREATE TABLE alembic_version ()")
        servers = [own_server(url, wait=False) for _ in range(2)]
        waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        eventually(lambda: watcher.execute(waiting).fetchone() == (2,), 60)
        gate.rollback()
    first, second = (server.ready() for server in servers)
    assert second.join(first.create(), "Ana")


def test_workers_are_replaced_when_killed_and_end_with_their_parent(postgres, own_server):
    server = own_server(postgres.new_database(), "--workers", "2")
    table = server.table()
    table.play(moves=5)
    table.close()
    victim, _ = workers_of(server)
    victim.kill()
    eventually(lambda: victim not in (workers := workers_of(server)) and len(workers) == 2)
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as fresh:
        assert fresh.get("/healthz").status_code == 200
    table.play(moves=5)
    children = process_of(server).children(recursive=True)

    server.kill()

    eventually(lambda: all(map(is_gone, children)), 60)
    socket.create_server(("127.0.0.1", server.port)).close()
