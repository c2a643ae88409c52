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


def path(digest: str, run: Path | None = None) -> Path:
    """A public corpus's is shared. An operator's own lies in its run, and goes with it."""
    return (run or home()) / "held-out" / f"{digest}.json"


def keep(file: Path, documents: Iterable[Document]) -> None:
    held = [d for d in documents if d.split != Split.TRAIN and d.group == "main"]
    partial = file.with_suffix(".partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    partial.write_bytes(DOCUMENTS.dump_json(held))
    partial.replace(file)


def read(file: Path, split: Split) -> list[Document]:
    return [d for d in DOCUMENTS.validate_json(file.read_bytes()) if d.split == split]


def of(manifest: Manifest, split: Split) -> list[Document]:
    digest = manifest.corpus_digest
    if corpus := manifest.recipe.get("corpus"):
        if not path(digest).exists():
            keep(path(digest), corpora.public(corpus))
        return read(path(digest), split)
    for run in home().glob("runs/*/*/"):
        if path(digest, run).exists():
            return read(path(digest, run), split)
    raise TijiError("This model's held-out text is not on this machine. Give --corpus.")
