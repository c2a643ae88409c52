"""Han characters, and conversion between their simplified and traditional forms."""

import re
from functools import cache

from opencc import OpenCC

HAN = "〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003347f"
HAN_RUN = re.compile(f"[{HAN}]+")
# OpenCC simplifies these, but simplified text keeps them in names and some words.
IN_BOTH_SCRIPTS = frozenset("乾著藉瞭徵夥昇喆堃皙邨甦陞淼犇锺脩麽")


def is_han(text: str) -> bool:
    return HAN_RUN.fullmatch(text) is not None


@cache
def _converter(name: str) -> OpenCC:
    return OpenCC(name)


def simplified(text: str) -> str:
    return str(_converter("t2s").convert(text))


def traditional(text: str) -> str:
    return str(_converter("s2tw").convert(text))


def is_traditional(text: str) -> bool:
    return any(simplified(character) != character for character in set(text) - IN_BOTH_SCRIPTS)


def taiwanese(text: str) -> str:
    """Traditional, with Taiwan's words too. For prose: it can change a text's length."""
    return str(_converter("s2twp").convert(text))
