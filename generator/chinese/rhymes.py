"""Ways to decide that two characters rhyme: they do if they share a sound."""

from dataclasses import dataclass
from enum import Enum, auto

from generator.chinese.readings import PINGSHUI, XINYUN, Book
from generator.chinese.rules import LEVEL, NEIGHBOURS


class Strictness(Enum):
    EAR = auto()  # by the book, and to a Mandarin ear as well: not 时 with 垂, or 村 with 园
    BOOK = auto()
    OLD = auto()  # 古体: neighbouring groups and oblique rhymes too


@dataclass(frozen=True, slots=True)
class Rhyming:
    book: Book
    strictness: Strictness

    def sounds(self, character: str, *, given: bool = False) -> frozenset[str]:
        """A character that the user has `given` may take a rare reading."""
        rare = given and self.strictness is not Strictness.EAR
        readings = self.book.listed(character) if rare else self.book.usual(character)
        groups = [group for tone, group in readings if tone == LEVEL]
        if self.strictness is Strictness.OLD:
            families = NEIGHBOURS if self.book is PINGSHUI else []
            near = [family for family in families if set(family) & set(groups)]
            return frozenset([*map("".join, readings), *near])
        if self.book is XINYUN and len(groups) > 1 and not rare:
            return frozenset()  # 还 or 行: the reader would have to guess
        if self.strictness is Strictness.BOOK or self.book is XINYUN:
            return frozenset(groups)
        # Songs and ballads rhyme -i with the buzzed -i of 时.
        today = [g.replace("支", "齐") for tone, g in XINYUN.usual(character) if tone == LEVEL]
        return frozenset(group + modern for group in groups for modern in today)
