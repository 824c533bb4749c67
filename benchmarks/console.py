"""Times the console's pages: `python -m benchmarks.console DATABASE_URL`, after `benchmarks.fill`."""

import itertools
import sys
import time
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

from fastapi.testclient import TestClient

from app.settings import Settings
from app.storage.admin import search
from app.storage.database import Database
from app.web.admin.filters import Filter
from app.web.app import create_app

PASSWORD = "only for this benchmark"
RUNS = 3


def _paths(database: Database) -> list[str]:
    """Every order of each filter, on its first, middle and last page. The middle is the dearest."""
    today = datetime.now(UTC).date()
    days = {"since": today - timedelta(days=340), "until": today}
    filters: list[dict[str, object]] = [{}, {**days}, {"players": 2}, {"bots": "with"}, {"bots": "without"}]
    filters += [{"status": status} for status in ("finished", "playing", "waiting", "broken")]
    filters += [{"name": name} for name in ("a", "müller", "ana12", "nobody at all")]
    filters += [{"name": "e", "status": "finished", "players": 2, "bots": "without", **days}]
    paths = ["/admin", "/admin/audit"]
    for chosen, sort in itertools.product(filters, ("newest", "oldest", "longest", "shortest")):
        last = database.call(search.page, Filter.model_validate(chosen).search(), 1).last
        for page in sorted({1, max(1, last * 2 // 5), max(1, last // 2), last}):
            paths.append("/admin/matches?" + urlencode(chosen | {"sort": sort, "page": page}))
    return paths


def _cost(client: TestClient, path: str) -> tuple[float, float]:
    """Milliseconds on the clock, and of this process's CPU, which leaves out PostgreSQL's."""
    clock, cpu = time.perf_counter(), time.process_time()
    client.get(path, follow_redirects=False).raise_for_status()
    return (time.perf_counter() - clock) * 1000, (time.process_time() - cpu) * 1000


def main(url: str) -> None:
    paths = _paths(Database(url))
    with TestClient(create_app(Settings(database_url=url, admin_password=PASSWORD))) as client:
        client.post("/admin/sign-in", data={"password": PASSWORD}).raise_for_status()
        costs = {path: min(_cost(client, path) for _ in range(RUNS)) for path in paths}
    slowest = sorted(paths, key=costs.__getitem__, reverse=True)
    print(f"{len(paths)} pages, the best of {RUNS} runs each: the dashboard, the slowest five and the median")
    print(f"Most CPU for any page: {max(cpu for _, cpu in costs.values()):.1f} ms")
    for path in ("/admin", *slowest[:5], slowest[len(paths) // 2]):
        clock, cpu = costs[path]
        print(f"{clock:6.1f} ms {cpu:6.1f} ms CPU  {path}")


if __name__ == "__main__":
    main(sys.argv[1])
