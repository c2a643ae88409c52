"""Prints a Markdown table for each section. Run it on an idle Linux machine, from the checkout."""

import argparse
import os
import platform
import re
import tempfile
from pathlib import Path

from benchmarks.speed import commands, crowd, learning, races, serving
from benchmarks.speed.timing import Settings

SECTIONS = {
    "poem": races.poem,
    "text": races.text,
    "start": serving.start,
    "memory": serving.memory,
    "cores": serving.cores,
    "crowd": crowd.crowd,
    "commands": commands.commands,
    "reload": serving.reload,
    "corpus": learning.corpus,
    "training": learning.training,
}
USUAL = [name for name in SECTIONS if name != "training"]  # which takes half an hour


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument(
        "sections", nargs="*", choices=SECTIONS, help="by default, all but training"
    )
    parser.add_argument("--rounds", type=int, default=9, help="timings behind each median")
    parser.add_argument("--textbook-minutes", type=float, default=20, help="for training")
    parser.add_argument(
        "--set", action="append", default=[], help="KEY=VALUE: changes our recipe, for training"
    )
    given = parser.parse_args()
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    print(f"{processor}, {os.process_cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in given.sections or USUAL:
        print(f"\n## {name}\n\n{SECTIONS[name].__doc__}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            settings = Settings(given.rounds, Path(folder), given.textbook_minutes, given.set)
            for number, row in enumerate(SECTIONS[name](settings)):
                print("|", " | ".join(map(str, row)), "|", flush=True)
                if not number:
                    print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()
