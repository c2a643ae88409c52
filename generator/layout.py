"""The model's inputs at each step of a text, apart from the tokens themselves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NOTHING = -1


class Layout(NamedTuple):
    links: NDArray[np.int64]  # (steps, links): the earlier positions that a step sees, or NOTHING
    slots: NDArray[np.int64]  # (steps, slots): ids of learned vectors that say where the step is
