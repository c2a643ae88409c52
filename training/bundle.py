"""Puts a model's latest run in the package: `python -m training.bundle NAME VERSION`."""

import typer

from generator.checkpoint import Checkpoint
from generator.console import run_app
from generator.store import BUNDLED, checked_name
from training.building import build
from training.runs import Run


def bundle(name: str, version: str) -> None:
    BUNDLED.mkdir(exist_ok=True)
    folder = build(Run.latest(name), BUNDLED / name)
    print(Checkpoint(folder).manifest.write(folder, version=checked_name(version)).scores)


if __name__ == "__main__":
    run_app(lambda: typer.run(bundle))
