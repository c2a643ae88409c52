"""From files to the distinct documents that a model would learn, and their split."""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from generator.errors import TijiError
from generator.scripts import script_of
from training.corpora.document import Document, Split
from training.own import files, spelling
from training.own.harvest import Entry

MAX_CHARACTERS = 20_000_000
MIN_DOCUMENTS = 10
MIN_CHARACTERS = 100
MAX_HELD_OUT = 800
SCRIPTS = {"Han": "chinese", "Hangul": "korean", "Latin": "english", "Hiragana": "japanese"}
# What one letter counts for: a Han character is a word, and kana amid Han means Japanese.
WEIGHTS = {"Han": 3, "Hangul": 3, "Hiragana": 12}


@dataclass(frozen=True)
class Corpus:
    documents: Sequence[Document]  # in an order that no file's order changes
    language: str
    dropped: Counter[str]
    private: bool

    @property
    def characters(self) -> int:
        return sum(len(document.text) for document in self.documents)

    @property
    def shortfall(self) -> str | None:
        if len(self.documents) >= MIN_DOCUMENTS and self.characters >= MIN_CHARACTERS:
            return None
        return _minimum(f"found {len(self.documents)}, with {self.characters} characters")

    def split(self) -> list[Document]:
        """Holds out a tenth for validation and a twentieth for test."""
        if self.shortfall:
            raise TijiError(self.shortfall)
        held = min(len(self.documents) // 10, MAX_HELD_OUT)
        splits = [Split.VALIDATION] * held + [Split.TEST] * ((held + 1) // 2)
        splits += [Split.TRAIN] * (len(self.documents) - len(splits))
        return [replace(d, split=part) for d, part in zip(self.documents, splits, strict=True)]


def read(paths: Sequence[Path], language: str | None = None, chat: str | None = None) -> Corpus:
    """With no `language`, that of most of the text."""
    harvest = files.gather(paths, chat)
    if sum(len(entry.text) for entry in harvest.entries) > MAX_CHARACTERS:
        raise TijiError(f"The text is over the limit of {MAX_CHARACTERS:,} characters.")
    language = language or _language(harvest.entries)
    distinct: dict[str, Document] = {}
    for entry in harvest.entries:
        found = list(spelling.documents(entry, language))
        harvest.dropped[
            f"no {language.title()} text" if entry.text.strip() else "empty"
        ] += not found
        for document in found:
            key = re.sub(r"\W", "", document.text)
            harvest.dropped["duplicate"] += key in distinct
            distinct[key] = max(
                document, distinct.get(key, document), key=lambda d: (d.title, d.text)
            )
    if not distinct:
        raise TijiError(_minimum(f"found no {language.title()} text"))
    ranked = sorted(distinct.values(), key=lambda d: hashlib.sha256(d.text.encode()).digest())
    return Corpus(ranked, language, +harvest.dropped, harvest.private)


def _minimum(found: str) -> str:
    return (
        f"Training needs at least {MIN_DOCUMENTS} different poems, stanzas or messages, "
        f"with {MIN_CHARACTERS} characters in all; {found}."
    )


def _language(entries: Sequence[Entry]) -> str:
    letters, votes = Counter[str](), Counter[str]()
    for entry in entries[:: len(entries) // 2000 + 1]:
        letters.update(filter(str.isalpha, entry.text[:2000]))
    for letter, count in letters.items():
        votes[script_of(letter)] += count * WEIGHTS.get(script_of(letter), 1)
    if not votes:
        raise TijiError(_minimum("found no text"))
    if (script := votes.most_common(1)[0][0]) not in SCRIPTS:
        raise TijiError(f"The text is mostly {script}; tiji learns {', '.join(SCRIPTS.values())}.")
    return SCRIPTS[script]
