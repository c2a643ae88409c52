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


type Path = tuple[int, str]  # a plan's number, and what is left of its pattern for the line in hand
type Rhymes = tuple[frozenset[str], ...]  # for each plan, the sounds still open to its rhyme


class Place:
    """Every way in which the text so far can go on. Moves are worked out once, when first made.

    The rhyme is carried beside a place, so that texts with different rhymes share their places.
    """

    __slots__ = ("_known", "_moves", "at", "line", "paths", "plans", "rhyming", "symbols")

    def __init__(
        self,
        plans: Sequence[Plan],
        line: int,
        at: int,
        paths: frozenset[Path],
        known: dict[object, Place],
    ) -> None:
        self.plans, self.line, self.at, self.paths, self._known = plans, line, at, paths, known
        self.symbols = frozenset(pattern[0] for _, pattern in paths)
        self.rhyming = {plan for plan, pattern in paths if pattern[0] == RHYME}
        self._moves: dict[object, Place | None] = {}

    @classmethod
    def first(cls, plans: Sequence[Plan]) -> tuple[Place, Rhymes]:
        paths = frozenset((n, pattern) for n, plan in enumerate(plans) for pattern in plan.lines[0])
        return cls(plans, 0, 0, paths, {}), tuple(plan.sounds for plan in plans)

    def sounds(self, rhymes: Rhymes) -> frozenset[str]:
        """Those that would rhyme here."""
        return frozenset[str]().union(*[rhymes[plan] for plan in self.rhyming])

    def after(
        self, rhymes: Rhymes, tones: str, sounds: frozenset[str]
    ) -> tuple[Place | None, Rhymes]:
        """The place after a character with these tones and sounds; None if it does not fit."""
        key: object = tones
        if self.rhyming:
            rhymes = tuple([s & sounds if n in self.rhyming else s for n, s in enumerate(rhymes)])
            key = tones, *map(bool, rhymes)
        if key not in self._moves:
            paths = [
                (plan, pattern)
                for plan, pattern in self.paths
                if (rhymes[plan] if pattern[0] == RHYME else rules.fits(pattern[0], tones))
            ]
            self._moves[key] = self._next(paths) if paths else None
        return self._moves[key], rhymes

    def after_given(self) -> Place:
        """The place after a user's character, which every path was chosen to fit."""
        if (place := self._moves.get(None)) is None:
            place = self._moves[None] = self._next(list(self.paths))
        return place

    def _next(self, paths: list[Path]) -> Place:
        """Texts that can go on in the same ways share a place, and so its moves."""
        line, at = (self.line, self.at + 1) if paths[0][1][1:] else (self.line + 1, 0)
        left = frozenset(
            (plan, rest)
            for plan, pattern in paths
            for rest in ([pattern[1:]] if at else (*self.plans[plan].lines, ())[line])
        )
        if (key := (line, at, left)) not in self._known:
            self._known[key] = Place(self.plans, line, at, left, self._known)
        return self._known[key]
