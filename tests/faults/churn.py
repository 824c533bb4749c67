"""Rooms that are opened and left."""

from concurrent.futures import ThreadPoolExecutor

from tests.faults.watching import figure, process_of
from tests.support.table import Client
from tests.support.waiting import eventually


def open_and_leave(server, rooms):
    """Returns the server's memory in MB once it has dropped them all."""

    def visit(_):
        match_id = server.create()
        Client(server.url, match_id, server.join(match_id, "Ana"), ping_interval=None).close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(visit, range(rooms)))
    eventually(lambda: figure(server, "rooms") == 0, 60)
    return round(process_of(server).memory_info().rss / 2**20, 1)
