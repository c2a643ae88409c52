"""The unit of every corpus."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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


def hold_out(documents: Sequence[Document], share: float) -> list[Document]:
    """Moves that share of the training documents, evenly spread, to validation."""
    return [
        replace(document, split=Split.VALIDATION)
        if document.split == Split.TRAIN and int((n + 1) * share) > int(n * share)
        else document
        for n, document in enumerate(documents)
    ]
