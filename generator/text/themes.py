"""What each line is to be about."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np
import yaml


@cache
def _themes() -> dict[str, list[list[str]]]:
    rows = yaml.load((Path(__file__).parent / "data/themes.yaml").read_bytes(), yaml.CSafeLoader)
    return {language: [row.split() for row in some] for language, some in rows.items()}


def images(
    language: str, topic: Sequence[str], opening: Sequence[str], random: np.random.Generator
) -> Iterator[str]:
    """The topic's own words, then those of the theme nearest to it or to the opening words."""
    themes = _themes().get(language, [[]])
    typed = [word.lower() for word in topic or opening]

    def nearness(theme: list[str]) -> float:
        shared = (at for at, word in enumerate(theme) if any(t.startswith(word) for t in typed))
        return sum(1 if at else 3 for at in shared) + random.random()

    theme = max(themes, key=nearness)
    others = [theme[at] for at in random.permutation(len(theme)) if theme[at] not in typed]
    if topic and nearness(theme) < 1:  # no theme knows it, so it comes back every other line
        return cycle([*topic, ""])
    return cycle([*topic, *others] or [""])
