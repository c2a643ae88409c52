"""Chinese verse on ruled letter paper: unpunctuated columns, read from the right."""

import math

from bot.cards.sheet import FAINT, INK, RULE, VERMILION, Sheet
from generator import Poem

SIZE = 104
STEP = 128  # from one character down to the next
COLUMN = 168
MARGIN = 96
PADDING = 64
MOST_ACROSS = 12  # columns; a longer poem goes on in a second register, below
MOST_DOWN = 16  # characters; a longer couplet takes several columns a line
SMALL = 38
SEAL = 64


def draw(poem: Poem) -> Sheet:
    lines = [part for line in poem.lines for part in _folded(line.replace("，", " "))]
    registers = 1 if len(lines) <= MOST_ACROSS else 2
    across = len(lines) if registers == 1 else 2 * math.ceil(len(lines) / 4)
    tall = max(5, *map(len, lines)) * STEP + 2 * PADDING
    right, bottom = MARGIN + (across + 1) * COLUMN, MARGIN + registers * tall
    sheet = Sheet(right + MARGIN, bottom + MARGIN)
    sheet.frame(MARGIN, MARGIN, right, bottom, poem.seed)
    for rule in range(MARGIN + COLUMN, right, COLUMN):
        sheet.pen.line((rule, MARGIN, rule, bottom), RULE, 2)
    if registers > 1:
        sheet.pen.line((MARGIN + COLUMN, MARGIN + tall, right, MARGIN + tall), RULE, 2)

    for number, line in enumerate(lines):
        register, column = divmod(number, across)
        x, top = right - (column + 0.5) * COLUMN, MARGIN + register * tall + PADDING
        for at, character in enumerate(line):
            colour = VERMILION if (number, at) in poem.hidden else INK
            sheet.centred(character, x, top + (at + 0.5) * STEP, SIZE, colour)
    _sign(sheet, poem.label.partition(" · ")[0], bottom - PADDING)
    return sheet


def _folded(line: str) -> list[str]:
    size = math.ceil(len(line) / math.ceil(len(line) / MOST_DOWN))
    return [line[at : at + size].strip() for at in range(0, len(line), size)]


def _sign(sheet: Sheet, label: str, bottom: int) -> None:
    x, seal_top = MARGIN + COLUMN / 2, bottom - 2 * SEAL
    sheet.seal(x, seal_top, SEAL)
    for at, character in enumerate(reversed(label), 1):
        sheet.centred(character, x, seal_top - at * SMALL * 1.25, SMALL, FAINT)
