"""Korean, English and other running text, set from left to right."""

import math
from collections.abc import Iterator
from itertools import batched
from typing import NamedTuple

from bot.cards.sheet import INK, VERMILION, Sheet, length
from generator import InputError, Poem

SIZE = 52
HEAD = 72
LEADING = 92
HEAD_ROOM = 116
MARGIN = 72
PADDING = 88
WIDEST = 1400
MOST_DOWN = 20  # rows; more go on in a second column
MOST_ROWS = 100
SEAL = 52
FOOT = 130  # clear of text, for the seal
SHORTEST = 640


class Row(NamedTuple):
    text: str
    head: str = ""  # stands apart at the left, as in an N행시
    initial: bool = False  # the text's first letter is the head


def draw(poem: Poem) -> Sheet:
    rows = list(_rows(poem))
    if len(rows) > MOST_ROWS:
        raise InputError(t"That is too long for a picture, which holds {MOST_ROWS} lines.")
    down = len(rows) if len(rows) <= MOST_DOWN else math.ceil(len(rows) / 2)
    indent = HEAD_ROOM * any(row.head for row in rows)
    wide = int(max(480, *(length(row.text, SIZE) for row in rows))) + indent + PADDING
    right = MARGIN + math.ceil(len(rows) / down) * wide + PADDING + HEAD - SIZE
    bottom = MARGIN + max(down * LEADING + 2 * PADDING + FOOT, SHORTEST)
    top = (MARGIN + bottom - FOOT - down * LEADING) // 2
    sheet = Sheet(right + MARGIN, bottom + MARGIN)
    sheet.frame(MARGIN, MARGIN, right, bottom, poem.seed)
    for column, some in enumerate(batched(rows, down, strict=False)):
        for number, row in enumerate(some):
            x, baseline = MARGIN + PADDING + column * wide, top + number * LEADING + HEAD
            sheet.write(row.head, x, baseline + 6, HEAD, VERMILION)
            after = sheet.write(row.text[: row.initial], x + indent, baseline, HEAD, VERMILION)
            sheet.write(row.text[row.initial :], after, baseline, SIZE, INK)
    sheet.seal(right - 44 - SEAL / 2, bottom - 44 - 1.85 * SEAL, SEAL)
    return sheet


def _rows(poem: Poem) -> Iterator[Row]:
    for number, line in enumerate(poem.text.replace("'", "’").split("\n")):
        headed = (number, 0) in poem.hidden
        labelled = headed and line[1:3] == ": "
        first, *rest = _wrapped(line[3:] if labelled else line)
        yield Row(first, line[0] if labelled else "", headed and not labelled)
        yield from map(Row, rest)


def _wrapped(line: str) -> Iterator[str]:
    """Breaks after a space or a mark where there is one."""
    start = gap = 0
    width = 0.0
    for at, character in enumerate(line):
        width += length(character, SIZE)
        if width > WIDEST and character not in " ，。":
            cut = gap if gap > start else at
            yield line[start:cut].rstrip()
            start, width = cut, length(line[cut : at + 1], SIZE)
        if character in " ，。":
            gap = at + 1
    yield line[start:]
