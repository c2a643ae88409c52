"""The sections, each imported only when it runs: a bot has no torch in its process."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.speed.timing import Settings

MODULES = {
    "poem": "races",
    "text": "races",
    "start": "serving",
    "memory": "serving",
    "cores": "serving",
    "crowd": "crowd",
    "commands": "commands",
    "reload": "serving",
    "corpus": "learning",
    "training": "learning",
}
USUAL = [name for name in MODULES if name != "training"]  # which takes half an hour


def show(name: str, rounds: int, overrides: Sequence[str]) -> None:
    section = resolve_name(f"benchmarks.speed.{MODULES[name]}:{name}")
    print(f"\n## {name}\n\n{section.__doc__}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(rounds, Path(folder), overrides)
        for number, row in enumerate(section(settings)):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            if not number:
                print("|---" * len(row) + "|", flush=True)
