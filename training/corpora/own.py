"""An operator's own poems: a UTF-8 file with one `title:text` a line."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from generator.chinese.script import HAN_RUN, simplified
from generator.errors import TijiError
from training.corpora.document import Document, Split

MAX_BYTES = 200 * 2**20
MIN_DOCUMENTS = 10
MAX_HELD_OUT = 800
# A colon after a comma or a full stop is part of the poem.
TITLED = re.compile(r"(?:(?P<title>[^:：，。！？]*)[:：])?(?P<text>.*)")


def read(paths: Sequence[Path]) -> list[Document]:
    """The distinct poems in the files, in simplified script. All count as training text."""
    documents: dict[str, Document] = {}
    for path in paths:
        for line in simplified(_text(path)).splitlines():
            title, text = (part.strip() for part in TITLED.findall(line)[0])
            if words := "".join(HAN_RUN.findall(text)):
                documents.setdefault(words, Document(text, title))
    if not documents:
        raise TijiError(f"No Chinese text in {', '.join(map(str, paths))}.")
    return list(documents.values())


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise TijiError(f"{path} is over the limit of {MAX_BYTES >> 20} MiB.")
        return unicodedata.normalize("NFC", path.read_text("utf-8-sig"))
    except OSError as error:
        raise TijiError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise TijiError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error


def split(documents: Sequence[Document]) -> list[Document]:
    """Holds out a tenth for validation and a twentieth for test, whatever the files' order."""
    if len(documents) < MIN_DOCUMENTS:
        raise TijiError(
            f"Training needs at least {MIN_DOCUMENTS} different poems; found {len(documents)}."
        )
    ranked = sorted(documents, key=lambda document: hashlib.sha256(document.text.encode()).digest())
    held = min(len(ranked) // 10, MAX_HELD_OUT)
    splits = [Split.VALIDATION] * held + [Split.TEST] * ((held + 1) // 2)
    splits += [Split.TRAIN] * (len(ranked) - len(splits))
    return [replace(document, split=part) for document, part in zip(ranked, splits, strict=True)]
