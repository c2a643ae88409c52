"""Finds the options in a message's text."""

import re
from collections.abc import Container
from functools import cache

from bot.options import OPTIONS
from generator.chinese.script import simplified, taiwanese, traditional

QUOTED = r""""[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’|「[^」]*」"""
STRAY = re.compile(r"(?<!\w)(\w+)\s*[=＝]")
# Words that are an option by themselves. The Korean ones for `hide` are everyday words, so are not.
SHORTHANDS = {
    **{
        word: (name, choice)
        for name in ("length", "rhyme", "script", "hide")
        for choice, names in OPTIONS[name].choices.items()
        for word in (names[:1] if name == "hide" else names)
    },
    "绝句": ("lines", "4"),
    "律诗": ("lines", "8"),
}


@cache
def _names(chinese: bool) -> dict[str, str]:
    """Conversion is slow to load, so traditional names wait for a message that may have one."""
    found = {alias: name for name, option in OPTIONS.items() for alias in (name, *option.names)}
    if chinese:
        found |= {f(alias): name for alias, name in found.items() for f in (traditional, taiwanese)}
    return found


@cache
def _pair(chinese: bool) -> re.Pattern[str]:
    """A name may follow Chinese text with no space between. `on` and `k` may not end a word."""
    names = "|".join(sorted(_names(chinese), key=len, reverse=True))
    return re.compile(
        rf"[ ]?(?<![a-z0-9_À-ɏ])(?P<name>{names})\s*[=＝]"
        rf"(?:\s*(?P<quoted>{QUOTED})|\s*(?!\w+[=＝])(?P<bare>\S+))?",
        re.IGNORECASE | re.ASCII,
    )


def extract(text: str, accepted: Container[str]) -> tuple[str, dict[str, str]]:
    """Parts a message's options from the rest of its text. Shorthands count only if `accepted`."""
    found = {}
    chinese = any(not name.isascii() for name in STRAY.findall(text))

    def take_pair(pair: re.Match[str]) -> str:
        value = pair["quoted"][1:-1] if pair["quoted"] else pair["bare"] or ""
        found[_names(chinese)[pair["name"].lower()]] = value
        return ""

    def take_word(word: re.Match[str]) -> str:
        name, value = SHORTHANDS.get(simplified(word[0]), ("", ""))
        if name not in accepted:
            return word[0]
        found[name] = value
        return ""

    text = _pair(chinese).sub(take_pair, text.replace("\u3000", " "))
    if "rhyme" in accepted:  # in a free prompt, every word is text
        text = re.sub(r"(?<!\S)\w{2,3}(?!\S)", take_word, text)
    return text.strip(), found
