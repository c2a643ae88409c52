"""What a user asks of a poem, and where that puts their own characters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypedDict, get_args

from generator import bounds
from generator.avoid import NOTHING_TO_AVOID, Avoid
from generator.chinese import phrase
from generator.chinese.readings import BOOKS, BookName
from generator.chinese.rules import WIDTHS
from generator.chinese.shape import MAX_LINES
from generator.errors import InputError
from generator.poem import Cell

type Hide = Literal["head", "tail", "middle", "stair"]
type Script = Literal["simplified", "traditional"]

CHOICES: dict[str, tuple[object, ...]] = {
    "length": WIDTHS,
    "hide": get_args(Hide.__value__),
    "rhyme": tuple(BOOKS),
    "script": get_args(Script.__value__),
}


class Options(TypedDict, total=False):
    """`Order`'s fields, as keyword arguments."""

    length: int | None
    lines: int | None
    topic: str
    start: str
    hide: Hide
    rhyme: BookName
    script: Script | None
    creativity: float
    seed: int | None
    unlike: Sequence[str]
    avoid: Avoid
    keep: Mapping[int, str]


@dataclass(frozen=True, kw_only=True)
class Order:
    heads: str = ""  # Han characters only, as typed
    length: int | None = None  # None lets the poet choose
    lines: int | None = None
    topic: str = ""
    start: str = ""
    hide: Hide = "head"
    rhyme: BookName = "pingshui"
    script: Script | None = None  # None follows the user's own words
    creativity: float = 1.0
    seed: int | None = None
    unlike: Sequence[str] = ()  # lines of an earlier take, whose words are to be avoided
    avoid: Avoid = NOTHING_TO_AVOID
    keep: Mapping[int, str] = field(default_factory=dict)  # lines to leave as they are, from 0

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (*allowed, None):
                raise InputError(t"{name} must be one of: {', '.join(map(str, allowed))}.")
        bounds.within(creativity=self.creativity, seed=self.seed)
        bounds.at_most(len(self.topic), bounds.MAX_TOPIC)
        bounds.few_heads(len(self.heads))
        if self.lines not in (*range(2, MAX_LINES + 1, 2), None):
            raise InputError(t"lines must be an even number from 2 to {MAX_LINES}.")
        needed, most = max(len(self.heads), len(self.opening)), self.lines or MAX_LINES
        if needed > most:
            raise InputError(t"Your words need {needed} lines, and the poem may have {most}.")

    @cached_property
    def opening(self) -> list[str]:
        found = phrase.lines(self.start)
        if self.start and not found:
            raise InputError(t"start has no Chinese characters.")
        return found

    @property
    def line_count(self) -> int:
        needed = max(len(self.heads), min(len(self.opening) + 1, MAX_LINES))
        if self.lines or not (self.heads or self.topic or self.start):
            return self.lines or 2
        return 4 if needed <= 4 else max(8, needed + needed % 2)

    def widths(self, preferred: int) -> list[int]:
        """The line lengths that the user's words allow, the best first."""
        widths = [self.length] if self.length else sorted(WIDTHS, key=lambda w: w != preferred)
        if self.opening:
            *whole, last = map(len, self.opening)
            widths = [width for width in widths if set(whole) <= {width} and last <= width]
            if not widths:
                lengths = " / ".join(map(str, [self.length] if self.length else WIDTHS))
                raise InputError(t"Each line of start must have {lengths} characters.")
            widths = [last] if last in widths else widths
        if self.hide == "stair":
            most = max(widths)
            if len(self.heads) > most:
                raise InputError(t"A stair holds at most {most} characters, one for each column.")
            widths = [width for width in widths if width >= len(self.heads)]
        return widths

    def hidden(self, width: int) -> list[Cell]:
        column = {"head": 0, "middle": width // 2, "tail": width - 1}
        return [(line, column.get(self.hide, line)) for line in range(len(self.heads))]

    def given(self, width: int) -> dict[Cell, str]:
        """The user's own characters, in reading order."""
        lines = dict(enumerate(self.opening)) | dict(self.keep)
        cells = {(n, at): c for n, line in lines.items() for at, c in enumerate(line)}
        for cell, head in zip(self.hidden(width), self.heads, strict=True):
            if cells.setdefault(cell, head) != head:
                raise InputError(t"start has “{cells[cell]}” where the phrase needs “{head}”.")
        return dict(sorted(cells.items()))
