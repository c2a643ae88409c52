"""Says a message in a user's language.

Messages are t-strings. The catalogues in `locales/` are keyed by the English wording, with {} for
each value. Traditional Chinese is converted from Simplified, with Taiwan's vocabulary.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string.templatelib import Template
from typing import Literal, NamedTuple

import yaml

from generator.chinese.script import taiwanese, traditional

type Language = Literal["en", "zh-hans", "zh-hant", "ko"]

LANGUAGES: dict[Language, str] = {
    "en": "English",
    "zh-hans": "简体",
    "zh-hant": "繁體",
    "ko": "한국어",
}
LOCALES = Path(__file__).parent / "locales"


class Names(NamedTuple):
    """What a command, an option or a choice is also called."""

    chinese: str
    korean: str

    def within(self, language: Language) -> str | None:
        if language == "zh-hant":
            return taiwanese(self.chinese)
        return {"zh-hans": self.chinese, "ko": self.korean}.get(language)


def language_of(tag: str) -> Language | None:
    """Reads an IETF tag or a POSIX locale: zh-TW, zh-hant, ko_KR.UTF-8."""
    first, *rest = re.split("[-_.]", tag.lower())
    if first == "zh":
        return "zh-hant" if {"hant", "tw", "hk", "mo"} & set(rest[:1]) else "zh-hans"
    return "ko" if first == "ko" else "en" if first == "en" else None


@cache
def catalogue(name: str) -> dict[str, str]:
    return dict(yaml.load((LOCALES / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


@cache
def _wording(english: str, language: Language) -> str:
    if language == "en":
        return english
    wording = catalogue(language[:2])[english]
    return taiwanese(wording) if language == "zh-hant" else wording


@dataclass(frozen=True, slots=True)
class Voice:
    language: Language

    def __call__(self, message: Template) -> str:
        values = (self(v) if isinstance(v, Template) else v for v in message.values)
        return _wording("{}".join(message.strings), self.language).format(*values)

    def example(self, message: str) -> str:
        return traditional(message) if self.language == "zh-hant" else message
