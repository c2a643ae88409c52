"""Trains a prepared run folder with torch and NumPy alone."""

import argparse
from pathlib import Path

from training.core.loop import Status, Trainer


def report(status: Status) -> None:
    if status.history and status.history[-1]["step"] == status.step:
        print(f"{status.progress:.0%}", status.history[-1], flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float)
    arguments = parser.parse_args()
    trainer = Trainer(arguments.folder)
    trainer.train(arguments.minutes, report if trainer.team.rank == 0 else lambda _: None)
