"""Prints a Markdown table for each section. Run it on an idle Linux machine, from the checkout."""

import argparse
import os
import platform
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.speed.sections import MODULES, USUAL, show


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("sections", nargs="*", choices=MODULES, help="by default, all but training")
    parser.add_argument("--rounds", type=int, default=9, help="timings behind each median")
    parser.add_argument(
        "--set", action="append", default=[], help="KEY=VALUE: changes our recipe, for training"
    )
    given = parser.parse_args()
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    print(f"{processor}, {os.process_cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in given.sections or USUAL:
        with ProcessPoolExecutor(1) as fresh:
            fresh.submit(show, name, given.rounds, given.set).result()


if __name__ == "__main__":
    main()
