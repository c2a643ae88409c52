"""Word lists: what not to say, stand-ins for rare characters, and everyday topics."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from generator.chinese.script import HAN_RUN, simplified

KEYWORDS = 3


class Manners(NamedTuple):
    forbidden: list[str]
    forbidden_words: list[str]
    gloomy: list[str]
    outdated: list[str]
    scenes: list[str]
    stock: list[str]
    doubled: list[str]


def _read(name: str) -> Any:
    return yaml.load((Path(__file__).parent / "data" / name).read_bytes(), yaml.CSafeLoader)


@cache
def manners() -> Manners:
    return Manners(**{key: text.split() for key, text in _read("manners.yaml").items()})


@cache
def stand_ins() -> dict[str, str]:
    return {rare: common for common, rares in _read("stand-ins.yaml").items() for rare in rares}


@cache
def topics() -> dict[str, tuple[str, list[str]]]:
    return {
        name: (title, words.split())
        for names, (title, words) in _read("topics.yaml").items()
        for name in names.split()
    }


@cache
def _topic_names() -> re.Pattern[str]:
    names = sorted(topics(), key=len, reverse=True)
    return re.compile("|".join(n if HAN_RUN.match(n) else rf"\b{n}\b" for n in names))


def in_classical_words(topic: str, random: np.random.Generator) -> str:
    """The topic's Han characters, each everyday name in it put as a title and a few words."""

    def restate(found: re.Match[str]) -> str:
        title, words = topics()[found[0]]
        return title + "".join(random.choice(words, KEYWORDS, replace=False))

    return "".join(HAN_RUN.findall(_topic_names().sub(restate, simplified(topic).lower())))


def setting(heads: str, random: np.random.Generator) -> str:
    """A topic for an acrostic that was given none: one that its phrase names, or else a scene."""
    named = _topic_names().search(simplified(heads))
    return named[0] if named else str(random.choice(manners().scenes))
