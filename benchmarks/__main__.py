"""`python -m benchmarks [PART...]`: every part but `peer`, or those named."""

import argparse
import importlib

PARTS = ("arena", "start", "crowd", "thinking", "wide", "browser")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}, or peer")
    parser.add_argument("--harness", help="for peer: the folder of the side-by-side load test")
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        if part not in (*PARTS, "peer") or (part == "peer") != bool(arguments.harness):
            parser.error(f"choose from {', '.join(PARTS)}, or run peer alone with --harness")
        print(f"\n== {part}", flush=True)
        run = importlib.import_module(f"benchmarks.{part}").run
        run(arguments.harness) if part == "peer" else run()
