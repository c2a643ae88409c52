"""Training runs on disk: finding one to resume, starting one, and finishing it."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import BaseModel

from generator.checkpoint import Checkpoint
from generator.errors import TijiError
from generator.store import Store
from training import held_out
from training.core import files
from training.core.loop import DivergedError, Status, Trainer
from training.corpora.document import Document, Split, digest
from training.prepare import prepare
from training.recipe import Recipe

ORIGIN = "origin.json"  # written last, so a folder that has it is ready to train
RESULT = "result.json"


class Origin(BaseModel, frozen=True):
    recipe: Recipe
    corpus_digest: str


@contextmanager
def only_trainer(name: str) -> Iterator[None]:
    try:
        lock = FileLock(Store().runs(name) / "lock", blocking=False).acquire()
    except Timeout:
        raise TijiError(f"Another process is training {name}.") from None
    with lock:
        yield


@dataclass(frozen=True)
class Run:
    folder: Path

    @classmethod
    def open(cls, root: Path, recipe: Recipe, documents: Sequence[Document]) -> Self:
        """The unfinished run of this recipe on this text, or else a new one."""
        origin = Origin(recipe=recipe, corpus_digest=digest(documents))
        content = origin.model_dump_json().encode()
        folder = root / hashlib.sha256(content).hexdigest()[:12]
        if (folder / RESULT).exists() or not (folder / ORIGIN).exists():
            base = Checkpoint(Store().live(recipe.base)) if recipe.base else None
            (folder / ORIGIN).unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(0o700, parents=True)
            prepare(folder, recipe, documents, base)
            held_out.keep(_held_out(folder, origin), documents)
        # Written again on a resume, which makes this the latest run.
        (folder / "origin.partial").write_bytes(content)
        (folder / "origin.partial").replace(folder / ORIGIN)
        return cls(folder)

    @classmethod
    def latest(cls, name: str) -> Self:
        origins = list(Store().runs(name).glob(f"*/{ORIGIN}"))
        if not origins:
            raise TijiError(f"{name} has no run to publish. Start one: tiji-train run {name}")
        return cls(max(origins, key=lambda path: path.stat().st_mtime_ns).parent)

    @property
    def origin(self) -> Origin:
        return Origin.model_validate_json((self.folder / ORIGIN).read_bytes())

    @property
    def finished(self) -> bool:
        return (self.folder / RESULT).exists()

    def held_out(self, split: Split) -> list[Document]:
        return held_out.read(_held_out(self.folder, self.origin), split)

    def trainer(self) -> Trainer:
        return Trainer(self.folder)

    def train(
        self, trainer: Trainer, minutes: float | None, show: Callable[[Status], None]
    ) -> Status:
        try:
            return trainer.train(self.origin.recipe.minutes if minutes is None else minutes, show)
        except DivergedError as error:
            raise TijiError(f"{error} Try a lower --set training.learning_rate.") from error

    def finish(self, status: Status) -> None:
        """Keeps the best weights and the loss history, and frees what only a resume needs."""
        (self.folder / RESULT).write_text(json.dumps(asdict(status)))
        for name in (files.STATE, files.CORPUS, files.INITIAL):
            (self.folder / name).unlink()


def _held_out(folder: Path, origin: Origin) -> Path:
    return held_out.path(origin.corpus_digest, None if origin.recipe.corpus else folder)
