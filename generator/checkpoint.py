"""A checkpoint is a folder that describes itself. Nothing in it is pickled."""

import hashlib
import os
from collections.abc import Collection
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from generator.errors import CheckpointError

FORMAT = 1

MANIFEST = "manifest.json"
WEIGHTS = "weights.safetensors"  # float16, for fine-tuning
STEP = "step.onnx"  # one decoding step in int8, for serving
LEXICON = "lexicon.json"
SEEN = "seen.safetensors"
FILES = (WEIGHTS, STEP, LEXICON, SEEN)
EVERYONE = "everyone"


class Lexicon(BaseModel, frozen=True):
    """The vocabulary, and counts from the training text."""

    tokens: list[str]
    counts: list[int]
    shapes: dict[str, int]
    styles: tuple[str, ...]
    words: dict[str, int] = {}  # those that running text may use
    endings: list[str] = []  # the last two characters of words that close a sentence


class Manifest(BaseModel, frozen=True):
    format: int = FORMAT
    version: str
    created: str
    architecture: dict[str, Any]
    recipe: dict[str, Any]
    corpus_digest: str
    scores: dict[str, float]
    voices: tuple[str, ...]  # the styles to write in; empty for the corpus as a whole
    audience: tuple[str, ...]  # the ids of the users, chats and servers that it may serve
    checksums: dict[str, str]

    @property
    def language(self) -> str:
        return str(self.recipe["language"])

    @property
    def private(self) -> bool:
        """Whether it learned from people's messages."""
        return bool(self.recipe["private"])

    def serves(self, ids: Collection[str]) -> bool:
        return any(member == EVERYONE or member in ids for member in self.audience)

    def write(self, folder: Path, **changes: object) -> Self:
        changed, partial = self.model_copy(update=changes), folder / "manifest.partial"
        with partial.open("w", encoding="utf-8") as file:
            print(changed.model_dump_json(indent=2), file=file, flush=True)
            os.fsync(file.fileno())
        partial.replace(folder / MANIFEST)
        return changed


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        content = self._bytes(MANIFEST)
        try:
            if (found := _Header.model_validate_json(content).format) > FORMAT:
                raise CheckpointError(f"{folder} is in format {found}: upgrade tiji to open it.")
            self.manifest = Manifest.model_validate_json(content)
        except ValidationError as error:
            reason = error.errors()[0]["msg"]
            raise CheckpointError(f"{folder / MANIFEST} is damaged: {reason}") from error

    def read(self, name: str) -> bytes:
        """A file's content, once it has matched its checksum."""
        content = self._bytes(name)
        if checksum(content) != self.manifest.checksums.get(name):
            raise CheckpointError(f"{self.folder / name} is damaged: its checksum differs.")
        return content

    def lexicon(self) -> Lexicon:
        return Lexicon.model_validate_json(self.read(LEXICON))

    def _bytes(self, name: str) -> bytes:
        try:
            return (self.folder / name).read_bytes()
        except OSError as error:
            raise CheckpointError(f"Cannot read {self.folder / name}: {error.strerror}") from error


class _Header(BaseModel):
    format: int
