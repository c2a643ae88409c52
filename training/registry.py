"""Changes which version of a model is live. A reader sees the old state or the new, whole."""

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from generator.checkpoint import Checkpoint
from generator.errors import TijiError
from generator.model import Model
from generator.store import HISTORY, Store, checked_name

KEPT_VERSIONS = 5


def lock(store: Store, name: str) -> FileLock:
    """Held by whoever changes the model's folder."""
    return FileLock(store.root / checked_name(name) / "lock")


def install(store: Store, name: str, staged: Path) -> None:
    """Moves a finished checkpoint into place and makes it live. The caller holds the lock."""
    version = Checkpoint(staged).manifest.version
    for path in (*staged.iterdir(), staged):
        _flush(path)
    staged.rename(store.root / name / version)
    history = [*store.history(name), version][-KEPT_VERSIONS:]
    _record(store, name, history)
    for folder in (store.root / name).glob("v*/"):
        if folder.name not in history:
            shutil.rmtree(folder)


def next_version(store: Store, name: str) -> str:
    numbers = (int(p.name[1:]) for p in (store.root / name).glob("v*/") if p.name[1:].isdecimal())
    return f"v{max(numbers, default=0) + 1}"


def rollback(store: Store, name: str) -> str:
    store.live(name)
    with lock(store, name):
        _, *earlier = store.versions(name)
        if not earlier:
            raise TijiError(f"{name} has no earlier version to roll back to.")
        version = Model(name, earlier[0]).manifest.version  # loading proves that it is whole
        _record(store, name, store.history(name)[:-1])
    return version


def _record(store: Store, name: str, history: Sequence[str]) -> None:
    partial = store.root / name / "history.partial"
    partial.write_text(json.dumps(history))
    _flush(partial)
    partial.replace(store.root / name / HISTORY)
    _flush(partial.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
