"""Tone and rhyme as an automaton over a poem's characters.

A plan gives each line its possible patterns: those of `rules`, with R for the rhyme. Plans are
first cut down to what the user's own characters allow, so every path reaches the end.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.chinese import rules

RHYME = "R"


class Plan(NamedTuple):
    lines: tuple[tuple[str, ...], ...]
    sounds: frozenset[str] = frozenset()  # those that the rhyme may take


class Path(NamedTuple):
    plan: int
    pattern: str  # of the line in hand
    sounds: frozenset[str]


@dataclass(eq=False)
class Place:
    """Every way in which the text so far can go on. Moves are worked out once, when first made."""

    plans: Sequence[Plan]
    line: int
    at: int
    paths: list[Path]
    _moves: dict[object, Place | None] = field(default_factory=dict)

    @classmethod
    def first(cls, plans: Sequence[Plan]) -> Place:
        paths = [Path(n, p, plan.sounds) for n, plan in enumerate(plans) for p in plan.lines[0]]
        return cls(plans, 0, 0, paths)

    def __post_init__(self) -> None:
        self.symbols = frozenset(path.pattern[self.at] for path in self.paths)
        rhymes = (path.sounds for path in self.paths if path.pattern[self.at] == RHYME)
        self.sounds = frozenset[str]().union(*rhymes)

    def after(self, tones: str, sounds: frozenset[str]) -> Place | None:
        """The place after a character with these tones and sounds; None if it does not fit."""
        key = (tones, sounds) if self.sounds else tones
        if key not in self._moves:
            paths = [
                path._replace(sounds=path.sounds & sounds) if symbol == RHYME else path
                for path in self.paths
                if rules.fits(symbol := path.pattern[self.at], tones)
                or (symbol == RHYME and path.sounds & sounds)
            ]
            self._moves[key] = self._next(paths) if paths else None
        return self._moves[key]

    def after_given(self) -> Place:
        """The place after a user's character, which every path was chosen to fit."""
        if (place := self._moves.get(None)) is None:
            place = self._moves[None] = self._next(self.paths)
        return place

    def _next(self, paths: list[Path]) -> Place:
        if self.at + 1 < len(paths[0].pattern):
            return Place(self.plans, self.line, self.at + 1, paths)
        line = self.line + 1
        opened = {
            Path(plan, pattern, sounds)
            for plan, _, sounds in paths
            if line < len(self.plans[plan].lines)
            for pattern in self.plans[plan].lines[line]
        }
        return Place(self.plans, line, 0, list(opened))
