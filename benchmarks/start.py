"""From the command to the first answer, and from a cold room to its snapshot."""

import time
from statistics import median

from benchmarks.measuring import report, scratch_server
from tests.support.games import FILES, game
from tests.support.server import Server
from tests.support.table import Client


def _start(server: Server) -> float:
    began = time.perf_counter()
    server.start()
    assert server.http.get("/").status_code == 200
    return time.perf_counter() - began


def _open(server: Server, match_id: str) -> float:
    began = time.perf_counter()
    client = Client(server.url, match_id)
    took = time.perf_counter() - began
    client.close()
    return took


def run() -> None:
    first, later = [], []
    for _ in range(5):
        with scratch_server(admin_password=None) as server:
            first.append(_start(server))
            server.stop()
            later.append(_start(server))
    report("serve to the home page, creating the database", f"{median(first):.2f} s")
    report("serve to the home page, any later start", f"{median(later):.2f} s")

    with scratch_server() as server:
        server.start()
        options = {file: game(number).options for number, file in enumerate(FILES, 1)}
        for players in (2, 5):
            files = [file for file, o in options.items() if (o.players, o.rounds) == (players, 9)]
            stored = [line.split()[-1] for line in server.cli("import", *files).stdout.splitlines()]
            cold = median(_open(server, match_id) for match_id in stored)
            report(f"connect to snapshot, nine rounds of {players} not in memory", f"{cold * 1e3:.1f} ms")
