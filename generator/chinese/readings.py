"""Each character's tones and rhyme groups, in 平水韵 and in 中华新韵."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from generator.chinese.rules import LEVEL, OBLIQUE

TABLE = Path(__file__).parent / "data" / "characters.tsv"

type BookName = Literal["pingshui", "xinyun"]


class Reading(NamedTuple):
    tone: str
    group: str


class Row(NamedTuple):
    """Readings are spelt tone then group, end to end: `P东Z送`."""

    pingshui: str = ""
    pingshui_usual: str = ""
    xinyun: str = ""
    xinyun_usual: str = ""
    homophone: str = ""  # a character common in verse that sounds the same in Mandarin


@cache
def _table() -> dict[str, str]:
    return {line[0]: line[2:] for line in TABLE.read_text("utf-8").splitlines()}


def row(character: str) -> Row:
    return Row(*_table().get(character, "").split("\t"))


@cache
def _parse(spelt: str) -> tuple[Reading, ...]:
    return tuple(map(Reading, spelt[::2], spelt[1::2], strict=True))


@dataclass(frozen=True, slots=True)
class Book:
    """A rhyme book. It takes simplified characters."""

    name: BookName
    title: str

    def listed(self, character: str) -> tuple[Reading, ...]:
        """Every reading. Any of them counts in a user's own words."""
        return _parse(getattr(row(character), self.name))

    def usual(self, character: str) -> tuple[Reading, ...]:
        """The readings that poets really use, which are those that tiji writes with."""
        return _parse(getattr(row(character), f"{self.name}_usual"))

    def tones(self, character: str) -> str:
        """The tones that a user's character can take. One that the book lacks can take either."""
        return tones_of(self.listed(character)) or LEVEL + OBLIQUE

    def level_groups(self, character: str) -> list[str]:
        return [group for tone, group in self.listed(character) if tone == LEVEL]


def tones_of(readings: tuple[Reading, ...]) -> str:
    return "".join(sorted({reading.tone for reading in readings}))


PINGSHUI = Book("pingshui", "平水韵")
XINYUN = Book("xinyun", "新韵")
BOOKS = {book.name: book for book in (PINGSHUI, XINYUN)}
