"""`python -m benchmarks [PART...]` prints each part's tables as Markdown."""

import argparse
import sys
from importlib import import_module

from benchmarks.common import SHARED

USUAL_PARTS = ("talks", "wikipedia", "courses", "learned", "speed", "scale")
SLOW_PARTS = ("faults", "wikipedia_build")


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks")
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"Default: {', '.join(USUAL_PARTS)}. On request: {', '.join(SLOW_PARTS)}.",
    )
    parts = parser.parse_args().parts or USUAL_PARTS
    if unknown := set(parts) - {*USUAL_PARTS, *SLOW_PARTS}:
        parser.error(f"there is no part named {min(unknown)}")
    if not SHARED.is_dir():
        sys.exit(f"The benchmarks read their data from {SHARED}, which does not exist.")
    for part in parts:
        for table in import_module(f"benchmarks.{part}").report():
            print(table.markdown(), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
