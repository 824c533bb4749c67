"""Whether a viewer costs the same in a crowd: many open rooms, and many spectators in one."""

import asyncio
import gc
import resource

from benchmarks.load import open_tables, play_all
from benchmarks.measuring import cpu_seconds, memory_kb, percentile, report, scratch_server

_PLAYING = 50
_MOVES = 100


async def _rooms(count: int) -> None:
    with scratch_server() as server:
        server.start()
        await play_all(await open_tables(server, 10), _MOVES)  # so that first uses do not count as rooms
        empty = memory_kb(server)
        tables = await open_tables(server, count)
        cpu = cpu_seconds(server)
        latencies = await play_all(tables[:_PLAYING], _MOVES)
        each = (cpu_seconds(server) - cpu) / len(latencies) / 3
        memory = f", {(memory_kb(server) - empty) / count:.0f} kB a room" if count > _PLAYING else ""
        report(
            f"{count:,} open rooms, {_PLAYING} playing", f"{each * 1e6:.0f} µs an update and viewer{memory}"
        )
        for table in tables:
            table.close()


async def _spectators(count: int) -> None:
    with scratch_server() as server:
        server.start()
        cpu, latencies = 0.0, []
        for _ in range(max(1, 300 // count)):
            (table,) = await open_tables(server, 1, count)
            before = cpu_seconds(server)
            latencies += await table.play(_MOVES)
            cpu += cpu_seconds(server) - before
            table.close()
        each, last = cpu / len(latencies) / (count + 2), percentile(latencies, 0.5)
        report(
            f"{count:,} spectators",
            f"{each * 1e6:.0f} µs an update and viewer, {last * 1e3:.0f} ms to the last",
        )


def run() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    gc.disable()  # the load's own pauses would count as the server's
    for count in (50, 500, 5_000):
        asyncio.run(_rooms(count))
    for count in (10, 100, 1_000):
        asyncio.run(_spectators(count))
    gc.enable()
