"""`python -m benchmarks.wide [SECTION...] [--keep DIR] [--postgres]`"""

import argparse
from pathlib import Path

from benchmarks.wide import SECTIONS, run

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wide")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep the filled databases here, and reuse them"
    )
    parser.add_argument(
        "--postgres", action="store_true", help="instead of SQLite; its own CPU is not counted"
    )
    arguments = parser.parse_args()
    if not set(arguments.sections) <= set(SECTIONS):
        parser.error(f"choose from {', '.join(SECTIONS)}")
    run(arguments.sections or SECTIONS, arguments.keep, postgres=arguments.postgres)
