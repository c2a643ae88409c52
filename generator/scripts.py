"""Which script a character is in."""

import unicodedata
from collections import Counter

from generator.chinese.script import is_han

MODELS = {"Hangul": "lyrics", "Latin": "shakespeare"}


def script_of(character: str) -> str:
    """Han, Hangul, Latin, Hiragana, Digit and so on."""
    if is_han(character):
        return "Han"
    return unicodedata.name(character, "unknown").removeprefix("FULLWIDTH ").split()[0].title()


def nearest_model(text: str) -> str:
    """The bundled model for the script of most of the text's letters."""
    votes = Counter(MODELS.get(script_of(c), "tiji") for c in text if c.isalpha() and c != "\u2139")
    return max(votes, key=votes.__getitem__, default="tiji")
