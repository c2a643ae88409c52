"""One model's vocabulary as a poet sees it: what may be written, in which tone and rhyme."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from generator.chinese import readings, rules, words
from generator.chinese.metre import RHYME
from generator.chinese.readings import Book, tones_of
from generator.chinese.rhymes import Rhyming
from generator.chinese.script import is_han
from generator.model import Floats, Model
from generator.vocabulary import UNKNOWN

WELL_KNOWN = 60  # uses in training, below which a stand-in's embedding serves better


class Palette:
    def __init__(self, model: Model) -> None:
        self.vocabulary = model.vocabulary
        self.counts = np.array(model.lexicon.counts)
        self.readable = np.array([_readable(token) for token in self.vocabulary.tokens])
        self.doubled = frozenset(self.ids(words.manners().doubled))
        # Cached on the instance, so that a replaced model can be freed.
        self.tones = cache(self._tones)
        self.sounds = cache(self._sounds)
        self.members = cache(self._members)
        self.mask = lru_cache(512)(self._mask)

    def token(self, character: str) -> int:
        """The id to show the model for a user's character: its own, or a stand-in's."""
        own = self.vocabulary.ids.get(character, UNKNOWN)
        if own != UNKNOWN and self.counts[own] >= WELL_KNOWN:
            return own
        stand_in = words.stand_ins().get(character)
        if not stand_in and own == UNKNOWN:
            stand_in = readings.row(character).homophone
        return self.vocabulary.ids.get(stand_in or character, own)

    def ids(self, characters: Iterable[str]) -> list[int]:
        return [self.vocabulary.ids[c] for c in characters if c in self.vocabulary]

    def only(self, ids: Iterable[int]) -> Floats:
        mask = np.full(len(self.vocabulary), -np.inf, np.float32)
        mask[list(ids)] = 0
        return mask

    def _tones(self, book: Book) -> list[str]:
        return [tones_of(book.usual(token)) for token in self.vocabulary.tokens]

    def _sounds(self, rhyming: Rhyming) -> list[frozenset[str]]:
        return [rhyming.sounds(token) for token in self.vocabulary.tokens]

    def _members(self, rhyming: Rhyming) -> dict[str, list[int]]:
        members = defaultdict(list)
        for token in np.flatnonzero(self.readable).tolist():
            for sound in self.sounds(rhyming)[token]:
                members[sound].append(token)
        return dict(members)

    def _mask(self, rhyming: Rhyming, symbols: frozenset[str], sounds: frozenset[str]) -> Floats:
        """0 for each token that fits one of the pattern symbols, and -inf for the rest."""
        fitting = [token for sound in sounds for token in self.members(rhyming).get(sound, ())]
        if toned := symbols - {RHYME}:
            tones = self.tones(rhyming.book)
            fine = {choice for choice in set(tones) if any(rules.fits(s, choice) for s in toned)}
            fitting += [t for t in np.flatnonzero(self.readable).tolist() if tones[t] in fine]
        return self.only(fitting)


def _readable(token: str) -> bool:
    """GB 2312 leaves out the old variants and rarities that today's readers stumble on."""
    return is_han(token) and bool(token.encode("gb2312", "ignore"))
