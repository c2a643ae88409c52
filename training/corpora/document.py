"""The unit of every corpus."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum


class Split(IntEnum):
    VALIDATION = 0
    TEST = 1
    TRAIN = 2


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    title: str = ""
    group: str = "main"  # recipes weight documents by group; scores are those of "main"
    style: str = ""  # a tag that the model may be told, and so can be asked for
    split: Split = Split.TRAIN


def digest(documents: Iterable[Document]) -> str:
    """Identifies the cleaned text, whatever files it came from."""
    running = hashlib.sha256()
    for document in documents:
        running.update(f"{document.title}\0{document.text}\0".encode())
    return running.hexdigest()
