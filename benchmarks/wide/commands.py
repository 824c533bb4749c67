"""The commands, each from its start to its exit. `serve` and `arena` have benchmarks of their own."""

import resource
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.measuring import report
from benchmarks.wide.site import Site
from benchmarks.wide.timing import columns, figure
from tests.support.server import COMMAND, Server


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _command(server: Server, *arguments: object) -> str:
    peak, cpu, began = 0, _children_cpu(), time.perf_counter()
    process = psutil.Popen(
        [COMMAND, *map(str, arguments)],
        env=server.environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"el-grande {arguments[0]} exited with {process.returncode}")
    return figure(time.perf_counter() - began, _children_cpu() - cpu, f"{peak / 2**20:.0f} MB")


def run(sites: list[Site]) -> None:
    def row(what: str, figure_at: Callable[[Site], str]) -> None:
        report(f"el-grande {what}", columns(map(figure_at, sites)))

    def files(site: Site) -> list[Path]:
        return sorted((site.folder / "records").iterdir())

    empty = {site: site.server_with(0, 0) for site in sites}
    row("export", lambda site: _command(site.archive, "export", "--to", site.folder / "records"))
    report("  files written", columns(f"{len(files(site)):,}" for site in sites))
    row("verify, all of them", lambda site: _command(site.archive, "verify", site.folder / "records"))
    row("import, all of them", lambda site: _command(empty[site], "import", *files(site)))
    row("import, all of them again", lambda site: _command(empty[site], "import", *files(site)))
    row("import, where they came from", lambda site: _command(site.archive, "import", *files(site)))
    if not sites[0].postgres:
        row(
            "backup, beside the server", lambda site: _command(site.server, "backup", site.folder / "copy.db")
        )
        sizes = [(site.folder / "copy.db").stat().st_size for site in sites]
        report("  its size", columns(f"{size / 1e6:.0f} MB" for size in sizes))
    site = sites[-1]
    for name, *arguments in (
        ["export", files(site)[0].stem, "--to", site.folder],
        ["admin-password"],
        ["--help"],
    ):
        report(f"el-grande {name}{' ID' if arguments else ''}", _command(site.archive, name, *arguments))
