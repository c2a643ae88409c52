"""The words that one model may write, and which of them can end a line."""

from enum import IntEnum

from generator.model import Model
from generator.text.languages import Language
from generator.text.speller import Speller, manners, without


class Closing(IntEnum):
    """What a line must have finished by its end."""

    NOTHING = 0
    PHRASE = 1
    SENTENCE = 2


class Wordbook:
    def __init__(self, model: Model, language: Language) -> None:
        self.model, self.language = model, language
        self._endings = frozenset(model.lexicon.endings)
        # Not functools.cache, whose cycle would keep a replaced model in memory.
        self._spellers: dict[tuple[bool, Closing], Speller] = {}

    def speller(self, kind: bool, closing: Closing) -> Speller:
        """Of the words that can close so; if `kind`, only of those fit for a friend's name."""
        if (kind, closing) not in self._spellers:
            self._spellers[kind, closing] = self._speller(kind, closing)
        return self._spellers[kind, closing]

    def closes(self, word: str, closing: Closing) -> bool:
        """Whether a word can end such a line. In a punctuated language the mark decides instead."""
        connective = self.language.connective
        if not (closing and connective) or word[-2:] in self._endings:
            return True
        return closing is Closing.PHRASE and connective.search(word) is not None

    def _speller(self, kind: bool, closing: Closing) -> Speller:
        name = self.model.language
        if closing and not self.language.connective:
            return self.speller(kind, Closing.NOTHING)
        if closing:
            words = [
                w for w in self.speller(kind, Closing.NOTHING).words if self.closes(w, closing)
            ]
        elif kind:
            plain = self.speller(False, Closing.NOTHING).words
            # A word never seen in lower case is a name.
            spoken = (word for word in plain if word.lower() in plain or word.startswith("I'"))
            spoken = (word for word in spoken if len(word) == 1 or not word.isupper())
            words = without(spoken, name, "unkind")
            words += [word[0].upper() + word[1:] for word in words]
            words += manners()["extra"].get(name, "").split()
        else:
            counts = self.model.lexicon.words.items()
            words = without((w for w, n in counts if n >= self.language.least_uses), name, "never")
        return Speller(words, self.model.vocabulary, self.model.manifest.recipe["tokenizer"])
