"""What can be seen of a server from outside: its metrics, its processes and its stored log."""

import json
from contextlib import suppress

import psutil
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from app.rooms import stored
from app.rooms.chronicle import encode
from app.storage import log
from tests.support.table import bearer

METRICS_TOKEN = "a token for tests"


def figure(server, name):
    families = text_string_to_metric_families(server.http.get("/metrics", headers=bearer(METRICS_TOKEN)).text)
    return next(s.value for family in families for s in family.samples if s.name == f"el_grande_{name}")


def process_of(server):
    return psutil.Process(server.process.pid)


def workers_of(server):
    """The children that do work, without the one that `multiprocessing` keeps for itself."""
    workers = []
    for child in process_of(server).children():
        with suppress(psutil.NoSuchProcess):
            if "spawn_main" in "".join(child.cmdline()):
                workers.append(child)
    return workers


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def entries_of(server, match_id):
    return server.query(log.entries_after, match_id)


def close_code(client):
    """Reads on until the server closes the socket."""
    try:
        while True:
            client.receive()
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


def assert_stored(server, match_id, clients):
    """All that these sockets were last told, secrets and prompt ids included, follows from the stored log."""
    row, entries = server.query(stored.read, match_id)
    for client in clients:
        assert len(entries) >= client.seq, f"entry {client.seq} was seen, but the log ends at {len(entries)}"
        match = stored.rebuild(row, entries[: client.seq])
        assert client.view == json.loads(encode(match.view()))
        assert client.events == json.loads(match.chronicle.encoded())
        assert client.you is None or client.you == json.loads(encode(match.you(client.you["seat"])))
