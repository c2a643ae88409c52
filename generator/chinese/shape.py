"""What the model is told about the place of each character in a poem.

The layout is part of the checkpoint format: a trained model depends on these exact numbers.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np

from generator.layout import NOTHING, Layout

MAX_LINES = 32
MAX_WIDTH = 8
LINKS = 4

_LINE_SLOTS = 2 * MAX_WIDTH * MAX_WIDTH
_FREE_SLOTS = _LINE_SLOTS + 32
_FREE_POSITIONS = 32
SLOTS = _FREE_SLOTS + _FREE_POSITIONS


class Kind(StrEnum):
    POEM = "poem"
    EPIGRAPH = "epigraph"
    COUPLET = "couplet"
    FREE = "free"


@dataclass(frozen=True, slots=True)
class Shape:
    """Unpunctuated lines of known widths, or free text that is punctuated and ends itself."""

    kind: Kind
    widths: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.kind}:{''.join(map(str, self.widths))}"

    def layout(self, length: int) -> Layout:
        return _free_layout(length) if self.kind is Kind.FREE else _metrical_layout(self)


def _line_slot(kind: Kind, line: int, lines: int) -> int:
    if kind is Kind.EPIGRAPH:
        return line
    if kind is Kind.COUPLET:
        return 2 + min(line, 2 + line % 2)
    if lines == 4:
        return 6 + line
    if lines == 8:
        return 10 + line
    if line >= lines - 2:
        return 18 + line % 2
    return 20 + line if line < 2 else 22 + line % 4  # tone plans repeat every four lines


@lru_cache(maxsize=1024)
def _metrical_layout(shape: Shape) -> Layout:
    """Each step sees the last character, the one above, the one after that, and the last rhyme."""
    starts = np.cumsum((0, *shape.widths))
    links, slots = [], []
    for line, width in enumerate(shape.widths):
        over = shape.widths[line - 1] if line else 0
        rhyme = starts[max(line // 2 * 2, 1)] - 1 if line else NOTHING
        line_slot = _LINE_SLOTS + _line_slot(shape.kind, line, len(shape.widths))
        for at in range(width):
            above = [starts[line - 1] + i if i < over else NOTHING for i in (at, at + 1)]
            links.append((starts[line] + at - 1, *above, rhyme))
            slots.append((((width - 1) * MAX_WIDTH + at) * 2 + line % 2, line_slot))
    return Layout(np.array(links), np.array(slots))


def _free_layout(length: int) -> Layout:
    steps = np.arange(length)
    links = np.full((length, LINKS), NOTHING)
    links[:, 0] = steps - 1
    positions = _FREE_SLOTS + np.minimum(steps, _FREE_POSITIONS - 1)
    return Layout(links, np.stack([positions, np.full(length, _FREE_SLOTS - 1)], axis=1))
