"""Finds the strictest metre that the user's own characters allow."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from generator.chinese import rules
from generator.chinese.metre import RHYME, Plan
from generator.chinese.palette import Palette
from generator.chinese.readings import PINGSHUI, Book, tones_of
from generator.chinese.rhymes import Rhyming, Strictness
from generator.chinese.rules import EITHER
from generator.poem import Cell


class Metre(NamedTuple):
    plans: Sequence[Plan]
    rhyming: Rhyming


@dataclass(frozen=True)
class Planner:
    palette: Palette
    book: Book
    width: int
    lines: int

    def regulated(self, given: Mapping[Cell, str]) -> Metre | None:
        for strictness in (Strictness.EAR, Strictness.BOOK):
            rhyming = Rhyming(self.book, strictness)
            if plans := list(self._regulated_plans(given, rhyming)):
                return Metre(plans, rhyming)
        return None

    def old_style(self, given: Mapping[Cell, str]) -> Metre:
        """古体: free tones, and the even lines rhymed if they can be."""
        free, rhymed = (EITHER * self.width,), (EITHER * (self.width - 1) + RHYME,)
        lines = (free, rhymed) * (self.lines // 2)
        ends_level = self.book.level_groups(given.get((0, self.width - 1), ""))
        for strictness in Strictness:
            rhyming = Rhyming(self.book, strictness)
            for choice in [(rhymed, *lines[1:])] * bool(ends_level) + [lines]:
                if sounds := self._sounds(choice, given, rhyming):
                    return Metre([Plan(choice, sounds)], rhyming)
        return Metre([Plan((free,) * self.lines)], rhyming)

    def obstacle(self, given: Mapping[Cell, str]) -> Cell | None:
        """Where the first of the user's characters stands that leaves no regulated plan."""
        cells = list(given.items())
        count = bisect_left(
            range(len(cells)), True, key=lambda n: not self.regulated(dict(cells[:n]))
        )
        return cells[count - 1][0] if count else None  # with none, the model knows too few rhymes

    def _regulated_plans(self, given: Mapping[Cell, str], rhyming: Rhyming) -> Iterator[Plan]:
        for kinds in rules.plans(self.lines):
            lines = tuple(self._patterns(n, kind, given, rhyming) for n, kind in enumerate(kinds))
            if all(lines) and (sounds := self._sounds(lines, given, rhyming)):
                yield Plan(lines, sounds)

    def _patterns(
        self, line: int, kind: str, given: Mapping[Cell, str], rhyming: Rhyming
    ) -> tuple[str, ...]:
        tones = {at: self._tones(c, rhyming) for (n, at), c in given.items() if n == line}
        rhymes = kind.isupper() and not (line == 0 and self._borrows_rhyme(given))
        return tuple(
            pattern[:-1] + RHYME if rhymes else pattern
            for pattern in rules.patterns(kind, self.width, tolerant=len(tones) == self.width)
            if all(rules.fits(pattern[at], choices) for at, choices in tones.items())
        )

    def _tones(self, character: str, rhyming: Rhyming) -> str:
        usual = tones_of(self.book.usual(character)) if rhyming.strictness is Strictness.EAR else ""
        return usual or self.book.tones(character)

    def _borrows_rhyme(self, given: Mapping[Cell, str]) -> bool:
        """Whether the user's first line ends in a neighbour of their second's group."""
        first, second = (self.book.level_groups(given.get((n, self.width - 1), "")) for n in (0, 1))
        near = any(rules.neighbours(a, b) for a in first for b in second)
        return self.book is PINGSHUI and near and not set(first) & set(second)

    def _sounds(
        self, lines: Sequence[tuple[str, ...]], given: Mapping[Cell, str], rhyming: Rhyming
    ) -> frozenset[str]:
        """The sounds that suit every given rhyme, with characters to spare for the others."""
        ends = [given.get((n, self.width - 1)) for n, ps in enumerate(lines) if ps[0][-1] == RHYME]
        fixed = [end for end in ends if end]
        if len(set(fixed)) < len(fixed) and rhyming.strictness is not Strictness.OLD:
            return frozenset()
        sounds = [rhyming.sounds(end, given=True) for end in fixed]
        if free := len(ends) - len(fixed):
            members = self.palette.members(rhyming)
            sounds.append(frozenset(s for s, ids in members.items() if len(ids) >= 2 * free + 6))
        return frozenset.intersection(*sounds)
