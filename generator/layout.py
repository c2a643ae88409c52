"""The model's inputs at each step of a text, apart from the tokens themselves."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

NOTHING = -1
TOPIC_LENGTH = 12


class Layout(NamedTuple):
    links: NDArray[np.int64]  # (steps, links): the earlier positions that a step sees, or NOTHING
    slots: NDArray[np.int64]  # (steps, slots): ids of learned vectors that say where the step is


class Plan(Protocol):
    """Hashable, so that texts with one layout can be batched."""

    @property
    def name(self) -> str: ...

    def layout(self, length: int) -> Layout: ...


def style_slot(style: str | None, styles: tuple[str, ...]) -> int:
    """Counts on from the slots for places. None is "untold"; any other stranger, "none of them"."""
    if style is None:
        return 0
    return 2 + styles.index(style) if style in styles else 1
