"""The models being served, each swapped for its live version as soon as that changes."""

import logging
import threading
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from bot.state.recent import Recent
from generator import CheckpointError, InputError
from generator.checkpoint import Checkpoint
from generator.model import Model
from generator.store import Store
from generator.writers import AnyWriter, writer_for

MOST_LOADED = 16

log = logging.getLogger(__name__)


class Shelf(NamedTuple):
    writer: AnyWriter | None = None
    tried: object = None  # the state on disk when it was last looked at


class Library:
    """A request takes one writer and keeps it, so it is never answered by two models."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._shelves = Recent[Shelf](MOST_LOADED)
        self._lock = threading.Lock()  # for changes to `_shelves` and `_turns`, never for a load
        self._turns = WeakValueDictionary[str, threading.Lock]()

    def writer(self, name: str, ids: Collection[str] = ()) -> AnyWriter:
        """May load a model, so call it off the event loop.

        To anyone whose `ids` are not in its audience, a model does not exist.
        """
        with self._lock:
            turn = self._turns.setdefault(name, threading.Lock())
        with turn:  # so a model is loaded once, and holds up no request for another
            writer = self._current(name)
        if not (writer and writer.model.manifest.serves(ids)):
            raise self._unknown(name, ids)
        return writer

    def names(self, ids: Collection[str] = ()) -> list[str]:
        found = []
        for name in self.store.names():
            with suppress(CheckpointError, InputError):
                if self.store.bundled(name) or Checkpoint(self.store.live(name)).manifest.serves(
                    ids
                ):
                    found.append(name)
        return found

    def must_exist(self, name: str) -> None:
        if not self.store.versions(name):
            raise self._unknown(name, ())

    def loaded(self) -> list[Model]:
        return [shelf.writer.model for shelf in list(self._shelves.values()) if shelf.writer]

    def _unknown(self, name: str, ids: Collection[str]) -> InputError:
        return InputError(t"There is no model named {name}. Models: {', '.join(self.names(ids))}.")

    def _current(self, name: str) -> AnyWriter | None:
        writer, tried = self._shelves.get(name, Shelf())
        try:
            if not (folders := self.store.versions(name)):
                with self._lock:
                    self._shelves.pop(name, None)
                return None
            state: object = _fingerprint(folders[0])
        except CheckpointError as error:
            folders, state = [] if writer else self.store.bundled(name), str(error)
            if state != tried:
                log.error("Refused the new %s: %s", name, error)
        if state != tried:
            # With nothing loaded yet, an earlier version is better than none.
            writer = _load(name, folders[:1] if writer else folders) or writer
        with self._lock:
            self._shelves[name] = Shelf(writer, state)
        if not writer:
            raise CheckpointError(f"No version of {name} can be loaded.")
        return writer


def _load(name: str, folders: list[Path]) -> AnyWriter | None:
    for folder in folders:
        try:
            writer = writer_for(Model(name, folder))
        except CheckpointError as error:
            log.error("Refused the new %s: %s", name, error)
        else:
            log.info("Serving %s", writer.model.label)
            return writer
    return None


def _fingerprint(folder: Path) -> object:
    """Changes while a folder is being copied in, so a refused one is tried again when whole."""
    files = []
    with suppress(OSError):
        files = [(p.name, (s := p.stat()).st_mtime_ns, s.st_size) for p in folder.iterdir()]
    return folder, sorted(files)
