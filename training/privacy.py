"""What a model of people's messages may not write."""

from collections import Counter
from collections.abc import Iterable, Sequence

from generator.chinese.script import HAN_RUN
from generator.seen import PRIVATE_CHARACTERS
from generator.text.languages import LANGUAGES, Language
from generator.text.tokens import fingerprint
from training.corpora.document import Document

COMMON = 5  # what this many different messages hold is the chat's way of speaking


def runs(documents: Iterable[Document], language: str) -> set[str]:
    """Every long run of the messages, and each short one that is not common."""
    chinese = language == "chinese"
    short, long = PRIVATE_CHARACTERS if chinese else LANGUAGES[language].private_runs
    counts, found = Counter[str](), set[str]()
    for document in documents:
        text = document.text
        units = (
            "".join(HAN_RUN.findall(text)) if chinese else LANGUAGES[language].word.findall(text)
        )
        counts.update(_runs(units, short))
        found |= _runs(units, long)
    return found | {run for run, count in counts.items() if count < COMMON}


def words(documents: Iterable[Document], language: Language) -> dict[str, int]:
    """The words that it may add to its base's: common ones, with no digit."""
    counts = Counter(word for d in documents for word in set(language.word.findall(d.text)))
    return {w: n for w, n in counts.items() if n >= COMMON and not any(map(str.isdigit, w))}


def _runs(units: Sequence[str], length: int) -> set[str]:
    return {fingerprint(units[at : at + length]) for at in range(len(units) - length + 1)}
