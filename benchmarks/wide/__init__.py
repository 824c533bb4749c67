"""Every command, route, page and socket message at three sizes, and what the heavy ones do to other rooms."""

import importlib
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.measuring import report
from benchmarks.wide.site import SCALES, Site
from benchmarks.wide.timing import columns
from tests.support.postgres import Postgres

SECTIONS = ("pages", "routes", "sockets", "records", "console", "commands", "neighbours")


def run(sections: Sequence[str] = SECTIONS, keep: Path | None = None, *, postgres: bool = False) -> None:
    print("Median time on the clock (and of the server's CPU), and memory where it grew by 5 MB or more")
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = stack.enter_context(closing(Postgres(fsync=True))) if postgres else None
        sites = [stack.enter_context(closing(Site(scale, folder / str(scale), cluster))) for scale in SCALES]
        for size, meaning in Site.SIZES.items():
            report(meaning, columns(f"{getattr(site, size):,}" for site in sites))
        for section in sections:
            print(f"-- {section}", flush=True)
            importlib.import_module(f"benchmarks.wide.{section}").run(sites)
