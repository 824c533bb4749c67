"""`python -m tests.soak [PART...]`: the fault tests at full size, each with its result."""

import argparse
import sys
import tempfile
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.soak.parts import PARTS, WAITING, Bench


def run(name):
    began = time.monotonic()
    try:
        with tempfile.TemporaryDirectory(prefix="el-grande-soak-") as folder, ExitStack() as stack:
            figures = PARTS[name](Bench(Path(folder), stack))
        verdict = "ok: " + ", ".join(f"{what} {figure}" for what, figure in figures.items())
    except Exception:
        verdict = f"FAILED\n{traceback.format_exc()}"
    print(f"{name} ({time.monotonic() - began:.0f} s) {verdict}", flush=True)
    return verdict.startswith("ok")


def main():
    parser = argparse.ArgumentParser("python -m tests.soak", description="Runs the fault tests at full size.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    with ThreadPoolExecutor() as beside:
        waiting = beside.map(run, [name for name in names if name in WAITING])
        passed = [run(name) for name in names if name not in WAITING] + list(waiting)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
