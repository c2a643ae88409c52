"""What differs between the languages of running text."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from generator.seen import PRIVATE_CHARACTERS, PRIVATE_WORDS
from generator.text.tokens import WORD

type LanguageName = Literal["korean", "english", "pinyin", "japanese"]


def _tidy(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.split("\n"))


def _korean(text: str) -> str:
    """Lyrics go unpunctuated."""
    return _tidy(re.sub(r"[^\w\n]", " ", unicodedata.normalize("NFC", text)))


def _english(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.replace("’", "'")))


def _pinyin(text: str) -> str:
    """Toneless and in lower case, with v for ü."""
    plain = re.sub("u[\u0308:]", "v", unicodedata.normalize("NFKD", text).lower())
    return _tidy(re.sub(r"[^\w\n]|\d", " ", _english(plain)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Language:
    normalise: Callable[[str], str]  # from text as typed to text as learned
    word: re.Pattern[str] = WORD
    gap: str = " "  # between words
    stops: str = ""  # the marks that end a sentence
    pauses: str = ""
    line: tuple[int, int]  # the fewest and the most words
    usual_words: int = 0  # the length of a reply when none is asked for
    usual_characters: int = 0
    connective: re.Pattern[str] | None = None  # word endings that close a phrase, if no mark does
    open_ended: bool = False  # whether a prompt's last word may grow, even if it is whole
    least_uses: int = 1  # in training, for a word to count as real
    quotation: int = 6  # this many words in a row from the training text are one
    recent: int = 1  # a word is not one of this many before it
    stem: int | None = None  # for that, words count as one if this many first letters match
    repeat: int  # no run of this many words is written twice
    candidates: int
    temperature: float
    freshness: float = 0.25  # the share of a token's commonness that is held against it
    themed: bool = False  # whether text with no topic is given one

    @property
    def memory(self) -> int:
        """How many earlier words bear on the next."""
        return max(self.quotation, self.recent)

    @property
    def private_runs(self) -> tuple[int, int]:
        return PRIVATE_WORDS if self.gap else PRIVATE_CHARACTERS


LANGUAGES: dict[str, Language] = {
    "korean": Language(
        normalise=_korean,
        connective=re.compile(".(고|며|면|서|데|지만|니까|듯|처럼|도록|다가)$"),
        least_uses=2,
        recent=20,
        stem=2,
        themed=True,
        freshness=0.45,
        line=(3, 6),
        usual_words=24,
        repeat=2,
        candidates=48,
        temperature=0.8,
    ),
    "english": Language(
        normalise=_english,
        stops=".!?",
        pauses=",;:",
        line=(1, 11),
        usual_characters=240,
        repeat=3,
        candidates=12,
        temperature=0.75,
    ),
    "pinyin": Language(
        normalise=_pinyin,
        open_ended=True,
        recent=0,
        line=(5, 20),
        usual_characters=50,
        repeat=3,
        candidates=8,
        temperature=0.7,
    ),
    "japanese": Language(
        normalise=lambda text: unicodedata.normalize("NFKC", text),
        word=re.compile(r"\w"),  # no spaces, so each character counts as a word
        gap="",
        line=(16, 36),
        usual_words=26,
        quotation=12,
        repeat=4,
        candidates=16,
        temperature=0.7,
    ),
}
