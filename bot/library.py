"""The models being served, each swapped for its live version as soon as that changes."""

import logging
import threading
from contextlib import suppress
from pathlib import Path

from generator import CheckpointError, Poet
from generator.model import Model
from generator.store import Store

log = logging.getLogger(__name__)


class Library:
    """A request takes one writer and keeps it, so it is never answered by two models."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._writers: dict[str, Poet] = {}
        self._tried: dict[str, object] = {}
        self._lock = threading.Lock()

    def writer(self, name: str) -> Poet:
        """May load a model, so call it off the event loop."""
        with self._lock:
            try:
                self.store.live(name)
                folders = self.store.versions(name)
                state: object = _fingerprint(folders[0])
            except CheckpointError as error:
                folders, state = self.store.bundled(name), str(error)
                if state != self._tried.get(name):
                    log.error("Refused the new %s: %s", name, error)
                if name in self._writers:
                    folders = []
            if state != self._tried.get(name):
                self._tried[name] = state
                # With nothing loaded yet, an earlier version is better than none.
                self._load(name, folders[:1] if name in self._writers else folders)
            if name not in self._writers:
                raise CheckpointError(f"No version of {name} can be loaded.")
            return self._writers[name]

    def _load(self, name: str, folders: list[Path]) -> None:
        for folder in folders:
            try:
                self._writers[name] = Poet(Model(name, folder))
            except CheckpointError as error:
                log.error("Refused the new %s: %s", name, error)
            else:
                log.info("Serving %s", self._writers[name].model.label)
                return


def _fingerprint(folder: Path) -> object:
    """Changes while a folder is being copied in, so a refused one is tried again when whole."""
    files = []
    with suppress(OSError):
        files = [(p.name, (s := p.stat()).st_mtime_ns, s.st_size) for p in folder.iterdir()]
    return folder, sorted(files)
