"""The options that commands take, and how to read them from a message."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from string.templatelib import Template

from generator import InputError
from generator.chinese import order
from generator.chinese.shape import MAX_LINES

type Value = str | int | float

QUOTED = r""""[^"]*"|'[^']*'|“[^”]*”|‘[^’]*’|「[^」]*」"""
SHOWN = 30  # characters of a wrong value that an error quotes


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    help: Template
    kind: type[Value] = str
    bounds: tuple[int, int] | None = None
    saved: bool = False  # /settings can make it a default

    @property
    def choices(self) -> list[str]:
        return [str(choice) for choice in order.CHOICES.get(self.name, ())]

    def read(self, typed: str) -> Value:
        name, shown = self.name, typed[:SHOWN]
        if not typed:
            raise InputError(t"{name} needs a value.")
        plain = unicodedata.normalize("NFKC", typed).lower()
        if self.choices:
            if plain not in self.choices:
                raise InputError(t"{name} must be one of {', '.join(self.choices)}, not “{shown}”.")
            return self.kind(plain)
        if not self.bounds:
            return typed
        least, most = self.bounds
        try:
            if least <= float(number := self.kind(plain)) <= most:
                return number
        except ValueError, OverflowError:
            pass
        if self.kind is int:
            raise InputError(
                t"{name} must be a whole number from {least} to {most}, not “{shown}”."
            )
        raise InputError(t"{name} must be a number from {least} to {most}, not “{shown}”.")


OPTIONS = {
    option.name: option
    for option in (
        Option("length", t"Characters in a line", int, saved=True),
        Option("lines", t"Number of lines", int, (2, MAX_LINES)),
        Option("topic", t"What to write about"),
        Option("start", t"Your own opening words"),
        Option("hide", t"Where the phrase is hidden"),
        Option("rhyme", t"Classical or modern rhymes", saved=True),
        Option("script", t"Simplified or traditional characters", saved=True),
        Option("creativity", t"0 is safest; 1 is usual", float, (0, order.MAX_CREATIVITY), True),
        Option("model", t"The model to write with", saved=True),
        Option("seed", t"The same number gives the same reply", int, (0, order.MAX_SEED)),
    )
}

# A name may follow Chinese text with no space between.
_PAIR = re.compile(
    rf"(?<![a-z0-9_])(?P<name>{'|'.join(OPTIONS)})\s*[=＝]"
    rf"(?:\s*(?P<quoted>{QUOTED})|\s*(?!\w+[=＝])(?P<bare>\S+))?",
    re.IGNORECASE | re.ASCII,
)
_STRAY = re.compile(r"(?<!\w)(\w+)\s*[=＝]")


def extract(text: str) -> tuple[str, dict[str, str]]:
    """Parts a message's `key=value` options from the rest of its text."""
    found = {}

    def take(pair: re.Match[str]) -> str:
        found[pair["name"].lower()] = pair["quoted"][1:-1] if pair["quoted"] else pair["bare"] or ""
        return ""

    return _PAIR.sub(take, text.replace("\u3000", " ")).strip(), found


def strays(text: str) -> list[str]:
    """Whatever still looks like an option's name, once the real options are out."""
    return _STRAY.findall(text)


def unknown(name: str, command: str, allowed: Sequence[str]) -> InputError:
    if not allowed:
        return InputError(t"/{command} takes no options.")
    return InputError(t"/{command} has no option “{name[:SHOWN]}”. It has: {', '.join(allowed)}.")
