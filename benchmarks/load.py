"""Many tables at once from one process. It reads no more of a frame than it needs, to stay out of the way."""

import asyncio
import json
import random
import time

from websockets.asyncio.client import ClientConnection, connect

from tests.support.server import Server
from tests.support.table import bearer, eager

_AT_ONCE = 50


class LoadTable:
    def __init__(self, server: Server, chance: random.Random) -> None:
        self._chance = chance
        self._id = server.create()
        self._tokens = [server.join(self._id, name) for name in ("Ana", "Ben")]
        self._address = f"ws://127.0.0.1:{server.port}/api/matches/{self._id}/socket"
        self._sockets: list[ClientConnection] = []
        self._prompts: dict[ClientConnection, dict | None] = {}

    async def open(self, spectators: int = 1) -> None:
        for token in [*self._tokens, *[None] * spectators]:
            socket = await connect(
                self._address,
                additional_headers=bearer(token),
                proxy=None,
                ping_interval=None,
                max_queue=None,
            )
            self._sockets.append(socket)
            await self._read(socket, "snapshot")

    async def move(self) -> float:
        """Seconds from sending a move until the last viewer has it."""
        socket, prompt = next((socket, prompt) for socket, prompt in self._prompts.items() if prompt)
        move = {"type": "move", "prompt": prompt["id"], "move": eager(prompt["options"], self._chance)}
        sent = time.perf_counter()
        await socket.send(json.dumps(move))
        for viewer in self._sockets:
            await self._read(viewer, "update")
        return time.perf_counter() - sent

    async def play(self, moves: int, pause: float = 0) -> list[float]:
        latencies = []
        for _ in range(moves):
            await asyncio.sleep(self._chance.random() * 2 * pause)
            latencies.append(await self.move())
        return latencies

    def close(self) -> None:
        for socket in self._sockets:
            socket.transport.abort()

    async def _read(self, socket: ClientConnection, kind: str) -> None:
        while not (frame := str(await socket.recv())).startswith(f'{{"type":"{kind}"'):
            if frame.startswith('{"type":"rejected"'):
                raise RuntimeError(frame)
        if '"you":' in frame:
            self._prompts[socket] = json.loads(frame)["you"]["prompt"]


async def open_tables(server: Server, count: int, spectators: int = 1) -> list[LoadTable]:
    chance, tables = random.Random(0), []
    while len(tables) < count:
        batch = [LoadTable(server, chance) for _ in range(min(_AT_ONCE, count - len(tables)))]
        await asyncio.gather(*(table.open(spectators) for table in batch))
        tables += batch
    return tables


async def play_all(tables: list[LoadTable], moves: int, pause: float = 0) -> list[float]:
    played = await asyncio.gather(*(table.play(moves, pause) for table in tables))
    return [latency for latencies in played for latency in latencies]
