"""Holds a writer to real words."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from generator.model import Floats
from generator.text.tokens import Tokenizer
from generator.vocabulary import Vocabulary


@cache
def manners() -> Any:
    return yaml.load((Path(__file__).parent / "data/manners.yaml").read_bytes(), yaml.CSafeLoader)


def without(words: Iterable[str], language: str, rule: str) -> list[str]:
    """The words that the language's `never` or `unkind` list leaves."""
    pattern = re.compile("|".join(manners().get(language, {}).get(rule, "(?!)").split()))
    return [word for word in words if not pattern.search(word.lower())]


class Speller:
    def __init__(self, words: Iterable[str], vocabulary: Vocabulary, tokenizer: Tokenizer) -> None:
        self.vocabulary, self.whole = vocabulary, tokenizer == "word"
        known = set(vocabulary.tokens)
        self.words = {w for w in words if (w in known if self.whole else known.issuperset(w))}
        self._sorted = sorted(self.words)
        self.next_tokens = lru_cache(4096)(self._next_tokens)
        self.mask = lru_cache(512)(self._mask)

    def _next_tokens(self, begun: str, head: str = "") -> list[str]:
        """The tokens that carry `begun` on towards a word. A new word starts with `head`."""
        if self.whole:
            return [] if begun else [word for word in self._sorted if word.startswith(head)]
        return [letter for letter in self._next_letters(begun) if begun or letter.startswith(head)]

    def _next_letters(self, begun: str) -> Iterator[str]:
        at = bisect_left(self._sorted, begun + "\0")
        while at < len(self._sorted) and self._sorted[at].startswith(begun):
            letter = self._sorted[at][len(begun)]
            yield letter
            at = bisect_left(self._sorted, begun + chr(ord(letter) + 1), at)

    def _mask(self, begun: str | None, head: str, others: str) -> Floats:
        """0 for `next_tokens` (none if `begun` is None) and for `others`; -inf for the rest."""
        tokens = [*(self.next_tokens(begun, head) if begun is not None else ()), *others]
        mask = np.full(len(self.vocabulary), -np.inf, np.float32)
        mask[self.vocabulary.encode(token for token in tokens if token in self.vocabulary)] = 0
        return mask
