"""Each part raises if a promise is broken, and returns its figures."""

import time
from contextlib import closing

import pytest

from app.storage.database import Database, Unavailable
from tests.faults import fuzzing
from tests.faults import nginx as nginxes
from tests.faults.churn import open_and_leave
from tests.faults.kills import survive_kills
from tests.faults.readers import stall
from tests.faults.watching import METRICS_TOKEN, figure, process_of
from tests.support import postgres as clusters
from tests.support.server import Server
from tests.support.waiting import eventually

MOST_GROWTH_MB = 10  # between the 2,000th room and the last: little more than 1 kB a room


class Bench:
    """Starts what a part needs, and ends it with the part."""

    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack

    def keep(self, thing):
        return self._stack.enter_context(closing(thing))

    def server(self, url=None):
        url = url or f"sqlite:///{self.folder / 'matches.db'}"
        return self.keep(Server(url, self.folder, metrics_token=METRICS_TOKEN)).start()

    def postgres(self):
        assert clusters.find_programs(), clusters.ADVICE
        return self.keep(clusters.Postgres(fsync=True)).new_database()


def kills(bench):
    return survive_kills(bench.server(), 100)


def postgres_kills(bench):
    return survive_kills(bench.server(bench.postgres()), 10)


def rooms(bench):
    server = bench.server()
    memory = {f"MB after {2000 * batch}:": open_and_leave(server, 2000) for batch in range(1, 6)}
    first, *_, last = memory.values()
    assert last - first < MOST_GROWTH_MB, memory
    return memory


def idle(bench):
    assert nginxes.is_installed(), nginxes.ADVICE
    server = bench.server()
    nginx = bench.keep(nginxes.Nginx(bench.folder).start(nginxes.location("", server, idle_seconds=60)))
    nginxes.sit_idle(nginx, "", server.table(), 75)
    return {"seconds silent behind a 60-second timeout": 75}


def reader(bench):
    server = bench.server()
    table = server.table()
    began = time.monotonic()
    stalled = stall(table)
    own_end = stalled.socket.local_address
    while own_end in [connection.raddr for connection in process_of(server).net_connections()]:
        assert time.monotonic() - began < 120, "the server keeps a connection that does not read"
        assert table.players[0].ask(type="ping")["type"] == "pong"
        time.sleep(1)
    eventually(lambda: figure(server, "connections") == 2)
    table.play(moves=5)
    return {"seconds until it was cut off": round(time.monotonic() - began)}


def hang(bench):
    """We stand in for a process that hangs in a transaction, on a connection set up like its own."""
    server = bench.server(bench.postgres())
    table, database = server.table(), bench.keep(Database(server.database_url))
    mover, figures = table.mover, {}

    def hang_on_the_match(connection):
        database.hold(connection, table.id)
        began = time.monotonic()
        while mover.move(mover.prompt["options"][0]).get("code") == "not_stored":
            assert time.monotonic() - began < 60, "the match stays locked"
        figures["seconds until its match went on"] = round(time.monotonic() - began)

    with pytest.raises(Unavailable):
        database.call(hang_on_the_match)
    table.sync()
    table.play(moves=5)
    return figures


def frames(bench):
    return fuzzing.fuzz_frames(bench.server(bench.postgres()), 3000)


def records(bench):
    return fuzzing.fuzz_records(bench.server(bench.postgres()), 1000)


def api(bench):
    return fuzzing.fuzz_api(bench.server(bench.postgres()), 100, bench.folder)


PARTS = {
    part.__name__: part for part in (kills, postgres_kills, rooms, idle, reader, hang, frames, records, api)
}
WAITING = ("idle", "reader", "hang")  # they only wait, so they run beside the others
