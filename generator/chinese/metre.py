"""Tone and rhyme as an automaton over a poem's characters.

A plan gives each line its possible patterns: those of `rules`, with R for the rhyme. Plans are
first cut down to what the user's own characters allow, so every path reaches the end.
"""

from collections.abc import Sequence
from typing import NamedTuple

from generator.chinese import rules

RHYME = "R"


class Plan(NamedTuple):
    lines: tuple[tuple[str, ...], ...]
    sounds: frozenset[str] = frozenset()  # those that the rhyme may take


class Path(NamedTuple):
    plan: int
    pattern: str  # what is left of the line in hand
    sounds: frozenset[str]


class Place:
    """Every way in which the text so far can go on. Moves are worked out once, when first made."""

    __slots__ = ("_known", "_moves", "at", "line", "paths", "plans", "sounds", "wants")

    def __init__(
        self,
        plans: Sequence[Plan],
        line: int,
        at: int,
        paths: frozenset[Path],
        known: dict[object, Place],
    ) -> None:
        self.plans, self.line, self.at, self.paths, self._known = plans, line, at, paths, known
        self.sounds = frozenset[str]().union(
            *(path.sounds for path in paths if path.pattern[0] == RHYME)
        )
        self.wants = frozenset(path.pattern[0] for path in paths), self.sounds
        self._moves: dict[object, Place | None] = {}

    @classmethod
    def first(cls, plans: Sequence[Plan]) -> Place:
        paths = (Path(n, p, plan.sounds) for n, plan in enumerate(plans) for p in plan.lines[0])
        return cls(plans, 0, 0, frozenset(paths), {})

    def after(self, tones: str, sounds: frozenset[str]) -> Place | None:
        """The place after a character with these tones and sounds; None if it does not fit."""
        key = (tones, sounds) if self.sounds else tones
        if key not in self._moves:
            paths = [
                path._replace(sounds=path.sounds & sounds) if symbol == RHYME else path
                for path in self.paths
                if rules.fits(symbol := path.pattern[0], tones)
                or (symbol == RHYME and path.sounds & sounds)
            ]
            self._moves[key] = self._next(paths) if paths else None
        return self._moves[key]

    def after_given(self) -> Place:
        """The place after a user's character, which every path was chosen to fit."""
        if (place := self._moves.get(None)) is None:
            place = self._moves[None] = self._next(list(self.paths))
        return place

    def _next(self, paths: list[Path]) -> Place:
        """Texts that can go on in the same ways share a place, and so its moves."""
        line, at = (self.line, self.at + 1) if paths[0].pattern[1:] else (self.line + 1, 0)
        left = frozenset(
            Path(plan, rest, sounds)
            for plan, pattern, sounds in paths
            for rest in ([pattern[1:]] if at else (*self.plans[plan].lines, ())[line])
        )
        if (key := (line, at, left)) not in self._known:
            self._known[key] = Place(self.plans, line, at, left, self._known)
        return self._known[key]
