"""Corpus readers: each gives cleaned documents."""

from generator.errors import TijiError
from training.corpora import tang_song
from training.corpora.document import Document

PUBLIC = {"tang-song": tang_song.load}


def public(name: str) -> list[Document]:
    if name not in PUBLIC:
        raise TijiError(f"There is no corpus named {name}. Corpora: {', '.join(PUBLIC)}.")
    return PUBLIC[name]()
