"""How long people's moves take while bots think in other rooms."""

import asyncio

from benchmarks.load import open_tables, play_all
from benchmarks.measuring import percentile, report, scratch_server


async def _with_bot_matches(count: int) -> None:
    with scratch_server(bot_workers=None) as server:
        server.start()
        tables = await open_tables(server, 20)
        matches = [server.create(bots=["strong", "strong"]) for _ in range(count)]
        latencies = await play_all(tables, 100, pause=0.2)
        records = [server.http.get(f"/api/matches/{match_id}/record").json() for match_id in matches]
        by_bots = sum("bot" in move for record in records for move in record["moves"])
        median, worst = percentile(latencies, 0.5) * 1e3, percentile(latencies, 0.99) * 1e3
        report(
            f"a person's move beside {count} matches of strong bots",
            f"median {median:.1f} ms, 99th percentile {worst:.1f} ms ({by_bots} bot moves meanwhile)",
        )
        for table in tables:
            table.close()


def run() -> None:
    for count in (0, 20):
        asyncio.run(_with_bot_matches(count))
