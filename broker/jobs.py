"""A training job is a folder in the data folder. The queue carries only its id.

The job exists for as long as its ticket does, so removing the ticket cancels it.
"""

import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal, Self

from filelock import FileLock, Timeout
from pydantic import BaseModel

from generator import registry
from generator.home import home
from generator.store import Store

ID = re.compile("[0-9a-f]{10}")
TICKET, PROGRESS, CHECKPOINT = "ticket.json", "progress.json", "checkpoint"
LIFETIME = 7 * 86400  # seconds; after that an unpublished job is erased with its upload


class Ticket(BaseModel, frozen=True):
    model: str
    owner: str
    place: str  # the chat or server that it was asked in
    for_place: bool  # it is that place's own model
    audience: tuple[str, ...]
    chat: str | None  # which one of an export
    minutes: float


class Progress(BaseModel, frozen=True):
    stage: Literal["queued", "running", "stalled", "ready", "failed"] = "queued"
    share: float = 0
    attempts: int = 0
    error: str = ""
    losses: tuple[float, float, str] = (0, 0, "")  # the new model's, its rival's, and the rival
    replaces: str = ""  # the version that was live when the gate passed it
    samples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Job:
    folder: Path
    ticket: Ticket

    @classmethod
    def create(cls, ticket: Ticket, name: str, content: bytes) -> Self:
        """Of the upload's name, only the extension is kept."""
        folder = home() / "jobs" / secrets.token_hex(5)
        folder.mkdir(0o700, parents=True)
        suffix = PurePosixPath(name).suffix.lower()
        try:
            kept = suffix if re.fullmatch(r"\.[a-z0-9]{1,8}", suffix) else ".txt"
            (folder / f"upload{kept}").write_bytes(content)
            _write(folder / TICKET, ticket)
        except OSError:
            shutil.rmtree(folder)
            raise
        return cls(folder, ticket)

    @classmethod
    def find(cls, id_: str) -> Self | None:
        folder = home() / "jobs" / id_
        with suppress(FileNotFoundError):
            if ID.fullmatch(id_):
                return cls(folder, Ticket.model_validate_json((folder / TICKET).read_bytes()))
        return None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def exists(self) -> bool:
        return (self.folder / TICKET).exists()

    @property
    def upload(self) -> Path:
        return next(self.folder.glob("upload.*"))

    def lock(self) -> FileLock:
        """Held by the worker, so it is free as soon as the worker dies."""
        return FileLock(self.folder / "lock", timeout=1)

    def progress(self) -> Progress:
        recorded = self._recorded()
        if recorded.stage == "running" and not self._in_hand() and self._recorded() == recorded:
            return recorded.model_copy(update={"stage": "stalled"})
        return recorded

    def note(self, **changes: object) -> None:
        _write(self.folder / PROGRESS, self._recorded().model_copy(update=changes))

    def discard(self) -> None:
        """A worker that has it in hand notices, stops, and erases the rest."""
        (self.folder / TICKET).unlink(missing_ok=True)
        if not self._in_hand():
            shutil.rmtree(self.folder, ignore_errors=True)

    def _recorded(self) -> Progress:
        with suppress(FileNotFoundError):
            return Progress.model_validate_json((self.folder / PROGRESS).read_bytes())
        return Progress()

    def _in_hand(self) -> bool:
        with suppress(Timeout), self.lock().acquire(blocking=False):
            return False
        return True


def current() -> list[Job]:
    """Also erases the folders that have outlived their time."""
    jobs = []
    for folder in home().glob("jobs/*/"):
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > LIFETIME:
                shutil.rmtree(folder, ignore_errors=True)
            elif job := Job.find(folder.name):
                jobs.append(job)
    return jobs


def delete_model(store: Store, name: str) -> None:
    for job in current():
        if job.ticket.model == name:
            job.discard()
    registry.delete(store, name)


def _write(path: Path, record: BaseModel) -> None:
    partial = path.with_suffix(f".{secrets.token_hex(4)}")
    partial.write_text(record.model_dump_json(), "utf-8")
    partial.replace(path)
