"""Words that must not be written, however they are spelt."""

import re
import unicodedata
from collections.abc import Iterable

from generator.chinese.script import is_han, simplified


def _folded(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).casefold()
    return simplified("".join(c for c in plain if unicodedata.category(c) not in ("Cf", "Cs")))


def _pattern(word: str) -> str:
    """Han words are found across gaps, and Latin ones only whole: "ass" is not in "class"."""
    if is_han(word):
        return r"\W*".join(word)
    spaced = r"\W*".join(map(re.escape, word.split()))
    return rf"(?<![a-z]){spaced}(?![a-z])" if word.isascii() else spaced


class Avoid:
    def __init__(self, words: Iterable[str] = ()) -> None:
        patterns = [_pattern(folded) for word in words if (folded := _folded(word).strip())]
        self.pattern = re.compile("|".join(patterns)) if patterns else None

    def found_in(self, text: str) -> bool:
        return bool(self.pattern and self.pattern.search(_folded(text)))


NOTHING_TO_AVOID = Avoid()
