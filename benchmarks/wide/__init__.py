"""Every command, route, page and socket message at three sizes, and what the heavy ones do to other rooms."""

import importlib
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.measuring import report
from benchmarks.wide.site import SCALES, Site
from benchmarks.wide.timing import columns

SECTIONS = ("pages", "routes", "sockets", "records", "console", "commands", "neighbours")


def run(sections: Sequence[str] = SECTIONS, keep: Path | None = None) -> None:
    print("Median time on the clock (and of the server's CPU), and memory where it grew by 5 MB or more")
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sites = [stack.enter_context(closing(Site(scale, folder / str(scale)))) for scale in SCALES]
        for size in ("stored", "logged", "held", "undos", "lines"):
            report(Site.SIZES[size], columns(f"{getattr(site, size):,}" for site in sites))
        for section in sections:
            print(f"-- {section}", flush=True)
            importlib.import_module(f"benchmarks.wide.{section}").run(sites)
