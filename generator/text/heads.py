"""The heads of Korean and English acrostics."""

import unicodedata

from generator import bounds
from generator.errors import InputError
from generator.scripts import script_of

FOLDED = str.maketrans({"Æ": "AE", "Ø": "O", "Œ": "OE", "Ł": "L", "Đ": "D", "Þ": "TH"})
# 두음법칙 (한글 맞춤법 §10-12): an initial, the vowels that it changes before, and what it becomes.
INITIAL_SOUNDS = (("ᄂ", "ᅧᅭᅲᅵ", "ᄋ"), ("ᄅ", "ᅣᅧᅨᅭᅲᅵ", "ᄋ"), ("ᄅ", "ᅡᅢᅩᅬᅮᅳ", "ᄂ"))


def syllables(text: str) -> list[str]:
    heads = _letters(unicodedata.normalize("NFC", text))
    for head in heads:
        if script_of(head) == "Hangul" and not "가" <= head <= "힣":
            raise InputError(t"“{head}” is a lone jamo. Use whole syllables.")
        if not "가" <= head <= "힣":
            raise InputError(t"“{head}” is {script_of(head)}, and an N행시 takes only Hangul.")
    return _counted(heads)


def stanzas(text: str) -> list[list[str]]:
    """Capital letters, a list for each word."""
    words = unicodedata.normalize("NFC", text).split()
    for letter in _letters("".join(words)):
        if not (_folded(letter).isascii() and _folded(letter).isalpha()):
            raise InputError(
                t"“{letter}” is {script_of(letter)}, and English verse takes only A to Z."
            )
    found = [list(letters) for word in words if (letters := _folded("".join(_letters(word))))]
    _counted([letter for stanza in found for letter in stanza])
    return found


def softened(syllable: str) -> str:
    """The syllable as 두음법칙 would have it at the start of a word."""
    initial, vowel, *final = list(unicodedata.normalize("NFD", syllable))
    changed = next(
        (to for was, vowels, to in INITIAL_SOUNDS if was == initial and vowel in vowels), initial
    )
    return unicodedata.normalize("NFC", "".join((changed, vowel, *final)))


def _letters(text: str) -> list[str]:
    bounds.at_most(len(text), bounds.MAX_PROMPT)
    return [character for character in text if character.isalnum() and character != "\u2139"]


def _folded(letters: str) -> str:
    return "".join(_letters(unicodedata.normalize("NFKD", letters).upper().translate(FOLDED)))


def _counted(heads: list[str]) -> list[str]:
    if not heads:
        raise InputError(t"There are no letters to hide.")
    bounds.few_heads(len(heads))
    return heads
