"""Puts a model's latest run in the package: `python -m training.bundle NAME VERSION`."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from generator.console import run_app
from generator.store import BUNDLED, checked_name
from training.publishing import build
from training.runs import Run


def bundle(name: str, version: str) -> None:
    with TemporaryDirectory() as scratch:
        manifest = build(Run.latest(name), checked_name(version), Path(scratch, name))
        shutil.copytree(Path(scratch, name), BUNDLED / name, dirs_exist_ok=True)
    print(manifest.scores)


if __name__ == "__main__":
    run_app(lambda: typer.run(bundle))
