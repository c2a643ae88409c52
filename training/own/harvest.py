"""What the readers of every format gather."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.errors import TijiError


class FormatError(TijiError):
    """A fault in one file. Whoever opened the file adds its name."""


class Entry(NamedTuple):
    text: str
    title: str = ""


@dataclass
class Harvest:
    chat: str | None = None  # the one to take from an export of several
    entries: list[Entry] = field(default_factory=list)
    dropped: Counter[str] = field(default_factory=Counter)
    private: bool = False  # some of it is people's messages
