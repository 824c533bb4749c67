"""Ends a server again and again while matches are being played on it."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from app.rooms import stored
from tests.faults.watching import assert_stored, close_code, entries_of
from tests.support.table import eager
from tests.support.waiting import eventually

TABLES = ({"players": 2}, {"players": 3}, {"players": 4}, {"players": 5}, {"players": 2, "bots": ["easy"]})


class Crowd:
    """A thread for each seat, which moves as fast as it is asked."""

    def __init__(self, tables, seed):
        self.clients = [client for table in tables for client in table.players]
        self.moves, self.target, self.reached = 0, None, threading.Event()
        self.threads = ThreadPoolExecutor(len(self.clients))
        self.seed = seed

    def play_until(self, moves):
        self.target = moves
        self.playing = [
            self.threads.submit(self._play, client, random.Random(f"{self.seed} {number}"))
            for number, client in enumerate(self.clients)
        ]
        assert self.reached.wait(60), "play has stalled"

    def disperse(self):
        """Once the server has gone. Every frame that it sent has then been read."""
        self.threads.shutdown()
        return [seat.result() for seat in self.playing]

    def _play(self, client, chance):
        answered = None
        with suppress(ConnectionClosed):
            while True:
                if client.prompt and client.prompt["id"] != answered:
                    answered = client.prompt["id"]
                    client.send(type="move", prompt=answered, move=eager(client.prompt["options"], chance))
                    self.moves += 1
                    if self.moves >= self.target:
                        self.reached.set()
                assert client.receive(60)["type"] != "rejected", client.frames[-1]
                if client.view["status"] != "playing":
                    self.reached.set()
        return close_code(client)


def end_under_load(server, tables, end, moves, seed=0):
    """Calls `end` in the thick of play, then checks all that was seen. Returns the crowd's close codes."""
    crowd = Crowd(tables, seed)
    try:
        crowd.play_until(moves)
    finally:
        end()
    codes = crowd.disperse()
    for table in tables:
        assert_stored(server, table.id, table.players)
    return codes


def survive_kills(server, kills):
    chance, counts = random.Random(kills), Counter()
    tables = [server.table(**options) for options in TABLES]
    unwatched = server.create(players=5, bots=["easy"] * 5)
    for kill in range(kills):
        before = sum(table.players[0].seq for table in tables)
        end_under_load(server, tables, server.kill, chance.randint(10, 150), seed=kill)
        seen = [list(table.players) for table in tables]
        counts["kills"] += 1
        counts["entries seen"] += sum(clients[0].seq for clients in seen) - before
        server.start()
        for number, (table, clients) in enumerate(zip(tables, seen, strict=True)):
            table.close()
            for old, new in zip(clients, table.players, strict=True):
                assert new.seq >= old.seq
                assert new.seq > old.seq or (new.view, new.you) == (old.view, old.you)
                counts["seats checked"] += 1
                counts["with a disc set and not shown"] += old.you["disc"] is not None
            if table.players[0].view["status"] != "playing":
                counts["matches finished"] += 1
                table.close()
                tables[number] = server.table(**TABLES[number])
    for table in tables:
        table.play(moves=3)
    stood_at = len(entries_of(server, unwatched))
    ended = server.query(lambda connection: stored.load(connection, unwatched).ended)
    eventually(lambda: ended or len(entries_of(server, unwatched)) > stood_at, 60)
    assert '"exception"' not in server.output
    return dict(counts)
