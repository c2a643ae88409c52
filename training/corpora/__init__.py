"""Corpus readers: each gives cleaned documents."""

from generator.errors import TijiError
from training.corpora import four_lines, korean, pinyin, shakespeare, tang_song, tanka
from training.corpora.document import Document

PUBLIC = {
    "tang-song": tang_song.load,
    "four-lines": four_lines.load,
    "korean": korean.load,
    "pinyin": pinyin.load,
    "shakespeare": shakespeare.load,
    "tanka": tanka.load,
}


def public(name: str) -> list[Document]:
    if name not in PUBLIC:
        raise TijiError(f"There is no corpus named {name}. Corpora: {', '.join(PUBLIC)}.")
    return PUBLIC[name]()
