"""What makes one well-formed poem better than another."""

from collections.abc import Sequence

import numpy as np

from generator.avoid import Avoid
from generator.chinese import words
from generator.chinese.palette import Palette
from generator.chinese.script import HAN_RUN
from generator.model import Floats, Model
from generator.seen import PRIVATE_CHARACTERS

CANDIDATES = 64
TEMPERATURE = 0.7
SELECTION = 0.2
FRESHNESS = 0.5  # the share of a character's commonness that is held against it
RAREST = 1e-4  # being rarer than this earns nothing more
GLOOM = -1.5
# What a theme's character earns, for each nat by which it is rarer than COMMONEST.
TOPIC = 1.1
SCENE = 0.4  # the same, for a theme that the user did not ask for
COMMONEST = 0.02
RATIONED = 0.7  # the share of stock phrases that a request goes without
LONGEST_WORD = 16


class Taste:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        frequency = np.maximum(palette.counts / palette.counts.sum(), RAREST)
        self.freshness = (-FRESHNESS * np.log(frequency)).astype(np.float32)
        self._rarity = np.maximum(np.log(COMMONEST / frequency), 0)

    def leaning(self, own_words: str, theme: Sequence[int], *, asked: bool) -> Floats:
        """A bias on each free choice. The user's own words lift any ban on their characters."""
        manners, ids = words.manners(), self.palette.ids
        bias = np.zeros(len(self.freshness), np.float32)
        bias[ids(manners.gloomy)] = GLOOM
        bias[list(theme)] = (TOPIC if asked else SCENE) * self._rarity[list(theme)]
        bias[ids(c for c in manners.forbidden + manners.outdated if c not in own_words)] = -np.inf
        return bias

    def appeal(self, leaning: Floats) -> Floats:
        return self.freshness + np.nan_to_num(leaning, neginf=0)


class Refusals:
    """Rude and stock words that are not the user's own, an earlier take's, and the operator's."""

    def __init__(
        self,
        model: Model,
        own_words: str,
        earlier_lines: Sequence[str],
        avoid: Avoid,
        random: np.random.Generator,
    ) -> None:
        manners = words.manners()
        stale = [pair for pair in manners.stock if random.random() < RATIONED]
        self._pairs = {word for word in manners.forbidden_words + stale if word not in own_words}
        self._pairs |= {line[at : at + 2] for line in earlier_lines for at in range(len(line) - 1)}
        self._avoid, self._secrets, self.private = (
            avoid if avoid.pattern else None,
            model.seen,
            model.manifest.private,
        )

    def recites(self, text: str) -> bool:
        """Whether the text ends with a piece of someone's message."""
        tail = "".join(HAN_RUN.findall(text[-LONGEST_WORD:]))
        return any(len(tail) >= run and tail[-run:] in self._secrets for run in PRIVATE_CHARACTERS)

    def at_end_of(self, text: str, in_line: bool) -> bool:
        """`in_line` says that the last two characters stand side by side."""
        if in_line and text[-2:] in self._pairs:
            return True
        return self._avoid is not None and self._avoid.found_in(text[-LONGEST_WORD:])
