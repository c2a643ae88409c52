"""Reads the Chinese that users type."""

import re
import unicodedata

from generator import bounds
from generator.chinese.script import is_han
from generator.errors import InputError
from generator.scripts import script_of

NUMERALS = "零一二三四五六七八九"
EMOJI = re.compile(r"[\u2139\u203c\u2049\u2122]\ufe0f?")  # Unicode files the first as a letter
RADICALS = re.compile("[\u2f00-\u2fd5]")  # text copied from a PDF has these for whole characters


def runs(text: str) -> list[str]:
    """The stretches of Han characters, digits read as numerals. Other letters are refused."""
    bounds.at_most(len(text), bounds.MAX_PROMPT)
    text = RADICALS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return "".join(map(_read, EMOJI.sub(" ", unicodedata.normalize("NFC", text)))).split()


def _read(character: str) -> str:
    if is_han(character):
        return character
    if character.isdigit():
        return NUMERALS[unicodedata.digit(character)]
    if character.isalnum():
        script = script_of(character)
        raise InputError(
            t"“{character}” is {script}, and a Chinese poem takes only Han characters."
        )
    # Variation selectors and other invisible marks do not end a line.
    return "" if unicodedata.category(character) in ("Mn", "Me", "Cf") else " "


def lines(text: str) -> list[str]:
    """A poem's lines, whether or not punctuation parts them."""
    found = []
    for run in runs(text):
        width = next((w for w in (7, 5) if len(run) % (2 * w) == 0), len(run))
        found += [run[at : at + width] for at in range(0, len(run), width)]
    return found
