"""What the benchmarks share: a server of their own, and ways to measure it."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.server import Server


@contextmanager
def scratch_server(**settings: str | None) -> Iterator[Server]:
    """On a new SQLite file, and not yet started."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"sqlite:///{Path(folder) / 'matches.db'}", folder, **settings)
        try:
            yield server
        finally:
            server.close()


def cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return float(times.user + times.system)


def memory_kb(server: Server) -> float:
    return float(psutil.Process(server.process.pid).memory_info().rss / 1024)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


def report(what: str, figure: str) -> None:
    print(f"{what:<64} {figure}", flush=True)
