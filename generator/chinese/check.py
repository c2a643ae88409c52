"""Checks a poem against the rules of regulated verse."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from generator import bounds
from generator.chinese import phrase, rules
from generator.chinese.readings import BOOKS, PINGSHUI, Book, BookName
from generator.chinese.rules import LEVEL
from generator.chinese.script import simplified
from generator.errors import InputError

MAX_CHARACTERS = 1000  # a 排律 of seventy rhymes
FORM_NAMES = {
    "epigraph": "题记",
    "jueju": "绝句",
    "xiaolu": "小律",
    "lushi": "律诗",
    "pailu": "排律",
    "gushi": "古体",
}

type Rule = Literal["shape", "tone", "孤平", "三平尾", "失对", "失粘", "出韵", "重韵", "unproven"]


class Fault(NamedTuple):
    rule: Rule
    line: int  # from 0
    positions: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Report:
    typed: tuple[str, ...]
    lines: tuple[str, ...]  # simplified
    book: Book
    group: str | None  # the rhyme of most even lines
    faults: tuple[Fault, ...]

    @property
    def form(self) -> str:
        return "gushi" if self.faults else rules.form_name(len(self.lines))

    @property
    def label(self) -> str:
        """The form and the rhyme, as a reader would name them."""
        if any(fault.rule == "shape" for fault in self.faults):
            return "古体"
        width = "五言" if len(self.lines[0]) == 5 else "七言"
        if self.faults or self.form == "epigraph":
            return width + FORM_NAMES[self.form]
        return f"{width}{FORM_NAMES[self.form]} · {self.book.title} {self.group}韵"

    @property
    def unknown(self) -> list[str]:
        """Characters that the book lacks: they fit any tone, and prove no rhyme."""
        return [c for c in dict.fromkeys("".join(self.lines)) if not self.book.listed(c)]

    @property
    def unparallel(self) -> list[int]:
        """Middle couplets, by first line, that share a character or do not mirror their repeats."""
        firsts = rules.parallel_lines(len(self.lines))[::2]
        return [at for at in firsts if not mirrored(self.lines[at], self.lines[at + 1])]


def mirrored(upper: str, lower: str) -> bool:
    repeats = [[line.index(character) for character in line] for line in (upper, lower)]
    excused = {a for a, b in zip(upper, lower, strict=False) if a == b and a in "之而以于也"}
    return repeats[0] == repeats[1] and set(upper) & set(lower) <= excused


def check(poem: str, *, rhyme: BookName = "pingshui") -> Report:
    """Of all the ways to read the poem, reports the one with the fewest faults."""
    typed, book = phrase.lines(poem), BOOKS[rhyme]
    if len(typed) < 2:
        raise InputError(t"Give a poem of at least two lines, in Chinese.")
    bounds.at_most(sum(map(len, typed)), MAX_CHARACTERS)
    lines = [simplified(line) for line in typed]
    votes = Counter(group for line in lines[1::2] for group in book.level_groups(line[-1]))
    first = book.level_groups(lines[0][-1])
    group = max(votes, key=lambda group: (votes[group], group in first), default=None)
    width = len(lines[0])
    odd = [at for at, line in enumerate(lines) if len(line) != width or width not in rules.WIDTHS]
    if odd or len(lines) % 2:
        faults = [Fault("shape", at, ()) for at in odd or [len(lines) - 1]]
    else:
        faults = _fewest_faults(lines, book, group)
    return Report(tuple(typed), tuple(lines), book, group, tuple(faults))


def _fewest_faults(lines: Sequence[str], book: Book, group: str | None) -> list[Fault]:
    best: dict[str, list[Fault]] = {"": []}  # by the type of the latest line
    for at in range(len(lines)):
        before, best = best, {}
        for kind in rules.kinds(at):
            joined = (faults + _join(last, kind, at) for last, faults in before.items())
            best[kind] = min(joined, key=_cost)
            best[kind] += _tone_faults(lines, at, kind, book)
            best[kind] += _rhyme_faults(lines, at, kind, book, group)
    return min(best.values(), key=_cost)


def _cost(faults: list[Fault]) -> float:
    """A line's second character sets its type, so blaming that one's tone is a last resort."""
    return sum(len(f.positions) + 1.5 * (f.rule == "tone" and 1 in f.positions) for f in faults)


def _join(before: str, kind: str, at: int) -> list[Fault]:
    if not before or kind == rules.follows(before, at):
        return []
    return [Fault("失对" if at % 2 else "失粘", at, (1,))]


def _misfits(line: str, pattern: str, book: Book) -> tuple[int, ...]:
    return tuple(at for at, c in enumerate(line) if not rules.fits(pattern[at], book.tones(c)))


def _tone_faults(lines: Sequence[str], at: int, kind: str, book: Book) -> Iterator[Fault]:
    line = lines[at]
    patterns = rules.patterns(kind, len(line), tolerant=True)
    if kind == "a" and LEVEL in book.tones(lines[at + 1][-3]):
        patterns.append(rules.widened(kind, rules.NEEDS_RESCUE, len(line)))
    if wrong := min((_misfits(line, pattern, book) for pattern in patterns), key=len):
        if kind == "B" and not _misfits(line[-5:], rules.LONE_LEVEL, book):
            yield Fault("孤平", at, wrong)
        elif kind == "A" and not _misfits(line[-5:], rules.THREE_LEVEL, book):
            yield Fault("三平尾", at, wrong)
        else:
            yield Fault("tone", at, wrong)


def _rhyme_faults(
    lines: Sequence[str], at: int, kind: str, book: Book, group: str | None
) -> Iterator[Fault]:
    if kind.islower() or len(lines) == 2:
        return
    end, where = lines[at][-1], (len(lines[at]) - 1,)
    groups = book.level_groups(end)
    borrows = (
        at == 0 and book is PINGSHUI and any(rules.neighbours(g, group or "-") for g in groups)
    )
    if not book.listed(end):
        yield Fault("unproven", at, where)
    elif groups and group not in groups and not borrows:
        yield Fault("出韵", at, where)
    elif any(line[-1] == end for line in (lines[1:at:2] if at else lines[1::2])):
        yield Fault("重韵", at, where)
