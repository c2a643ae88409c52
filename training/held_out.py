"""The text that a run never trained on, kept outside the checkpoint so that a copy leaks none."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import TypeAdapter

from generator.checkpoint import Manifest
from generator.errors import TijiError
from generator.home import home
from training import corpora
from training.corpora.document import Document, Split

DOCUMENTS = TypeAdapter(list[Document])


def _path(digest: str) -> Path:
    return home() / "held-out" / f"{digest}.json"


def keep(digest: str, documents: Iterable[Document]) -> None:
    held = [d for d in documents if d.split != Split.TRAIN and d.group == "main"]
    partial = _path(digest).with_suffix(".partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.write_bytes(DOCUMENTS.dump_json(held))
    partial.replace(_path(digest))


def of(manifest: Manifest, split: Split) -> list[Document]:
    path = _path(manifest.corpus_digest)
    if not path.exists():
        if not (corpus := manifest.recipe.get("corpus")):
            raise TijiError("This model's held-out text is not on this machine. Give --corpus.")
        keep(manifest.corpus_digest, corpora.public(corpus))
    return [d for d in DOCUMENTS.validate_json(path.read_bytes()) if d.split == split]
