"""What makes one well-formed poem better than another."""

from collections.abc import Sequence

import numpy as np

from generator.chinese import words
from generator.chinese.palette import Palette
from generator.model import Floats

CANDIDATES = 64
TEMPERATURE = 0.8
SELECTION = 0.2
FRESHNESS = 0.6  # the share of a character's commonness that is held against it
RAREST = 1e-4  # being rarer than this earns nothing more
GLOOM = -1.5
TOPIC = 1.0


class Taste:
    def __init__(self, palette: Palette) -> None:
        self.palette = palette
        frequency = np.maximum(palette.counts / palette.counts.sum(), RAREST)
        self.freshness = (-FRESHNESS * np.log(frequency)).astype(np.float32)

    def leaning(self, own_words: str, theme: Sequence[int]) -> Floats:
        """A bias on each free choice. The user's own words lift any ban on their characters."""
        manners, ids = words.manners(), self.palette.ids
        bias = np.zeros(len(self.freshness), np.float32)
        bias[ids(manners.gloomy)] = GLOOM
        bias[list(theme)] = TOPIC
        bias[ids(c for c in manners.forbidden + manners.outdated if c not in own_words)] = -np.inf
        return bias

    def appeal(self, leaning: Floats) -> Floats:
        return self.freshness + np.nan_to_num(leaning, neginf=0)


def refused_words(own_words: str, earlier_lines: Sequence[str]) -> set[str]:
    rude = {word for word in words.manners().forbidden_words if word not in own_words}
    return rude | {line[at : at + 2] for line in earlier_lines for at in range(len(line) - 1)}
