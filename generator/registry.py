"""Changes which version of a model is live. A reader sees the old state or the new, whole."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from generator.checkpoint import EVERYONE, Checkpoint, Manifest
from generator.errors import CheckpointError, InputError, TijiError
from generator.model import Model
from generator.store import HISTORY, Store, checked_name

KEPT_VERSIONS = 5
MEMBER = re.compile(rf"{EVERYONE}|terminal:you|(telegram|discord):-?[0-9]+")


def lock(store: Store, name: str) -> FileLock:
    """Held by whoever changes the model's folder. One thread may take it twice."""
    return FileLock(store.root / f".{checked_name(name)}.lock", is_singleton=True)


def install(
    store: Store, name: str, source: Path, audience: Sequence[str] | None = None
) -> Manifest:
    """Makes a copy of a checkpoint the live version. With no audience, the live one's is kept."""
    with lock(store, name):
        staged, version = store.root / name / "staged", _next_version(store, name)
        shutil.rmtree(staged, ignore_errors=True)
        try:
            manifest = Model(name, shutil.copytree(source, staged)).manifest
            check_successor(store, name, manifest)
            audience = _inherited(store, name, manifest) if audience is None else audience
            audience = checked_audience(store, name, audience)
            manifest = manifest.write(staged, version=version, audience=audience)
            for path in (*staged.iterdir(), staged):
                _flush(path)
            staged.rename(store.root / name / version)
        finally:
            shutil.rmtree(staged, ignore_errors=True)
        history = [*store.history(name), version][-KEPT_VERSIONS:]
        _record(store, name, history)
        for folder in (store.root / name).glob("v*/"):
            if folder.name not in history:
                shutil.rmtree(folder)
    return manifest


def check_successor(store: Store, name: str, new: Manifest) -> None:
    """The bot's commands rely on a bundled model's language and forms, and serve everyone."""
    for folder in store.bundled(name):
        language = Checkpoint(folder).manifest.language
        if new.language != language or new.architecture["plain"] or new.private:
            raise TijiError(
                f"{name} takes only a model of {language.title()}, and neither a textbook one "
                "nor one of people's messages. Give this one a name of its own."
            )


def adopt(store: Store, name: str, other: Store) -> None:
    """Installs another store's versions, oldest first, each with the live one's audience."""
    audience = Checkpoint(other.live(name)).manifest.audience
    with lock(store, name):
        for version in other.history(name):
            install(store, name, other.root / name / version, audience)


def rollback(store: Store, name: str) -> str:
    """The version that becomes live keeps the audience of the one that it replaces."""
    store.live(name)
    with lock(store, name):
        _, *earlier = store.versions(name)
        if not earlier:
            raise InputError(t"{name} has no earlier version to roll back to.")
        manifest = Model(name, earlier[0]).manifest  # loading proves that it is whole
        if (audience := _inherited(store, name, manifest)) != manifest.audience:
            manifest.write(earlier[0], audience=audience)
        _record(store, name, store.history(name)[:-1])
    return manifest.version


def set_audience(store: Store, name: str, audience: Sequence[str]) -> None:
    store.live(name)
    with lock(store, name):
        audience = checked_audience(store, name, audience)
        if store.history(name):
            Checkpoint(store.live(name)).manifest.write(store.live(name), audience=audience)


def delete(store: Store, name: str) -> None:
    """Erases every published version, and every run with its text. A bundled version stays."""
    if not store.runs(name).exists():
        store.live(name)
    with lock(store, name):
        (store.root / name / HISTORY).unlink(missing_ok=True)
        for folder in filter(Path.exists, (store.root / name, store.runs(name))):
            shutil.rmtree(folder)


def _inherited(store: Store, name: str, new: Manifest) -> tuple[str, ...]:
    """People's messages never come to serve everyone unless someone says so."""
    try:
        live = Checkpoint(store.live(name)).manifest
    except InputError, CheckpointError:
        return new.audience
    return new.audience if new.private and live.serves(()) and not live.private else live.audience


def checked_audience(store: Store, name: str, audience: Sequence[str]) -> tuple[str, ...]:
    if wrong := next((member for member in audience if not MEMBER.fullmatch(member)), None):
        raise InputError(
            t"“{wrong[:30]}” is not an id. Give those that /whoami shows, or everyone."
        )
    if store.bundled(name) and EVERYONE not in audience:
        raise InputError(t"{name} is bundled, so it serves everyone. Use another name.")
    return tuple(audience)


def _next_version(store: Store, name: str) -> str:
    numbers = (int(p.name[1:]) for p in (store.root / name).glob("v*/") if p.name[1:].isdecimal())
    return f"v{max(numbers, default=0) + 1}"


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
