"""A poem as a picture."""

import io

from bot.cards import columns, fonts, rows
from generator import InputError, Poem
from generator.chinese.script import is_han
from generator.chinese.shape import MAX_LINES


def draw(poem: Poem) -> bytes:
    """A JPEG. Chinese verse stands in columns, and all else in rows."""
    if lacking := next((c for c in poem.text if c.isalnum() and not fonts.face_for(c)), None):
        raise InputError(t"I have no font that can draw “{lacking}”.")
    sheet = columns.draw(poem) if poem.label or _is_ci(poem) else rows.draw(poem)
    file = io.BytesIO()
    sheet.image.save(file, "JPEG", quality=92, subsampling=0)  # full colour keeps red edges sharp
    return file.getvalue()


def _is_ci(poem: Poem) -> bool:
    """Chinese running text that can have a column for each phrase."""
    fitting = (is_han(line) and len(line) <= columns.MOST_DOWN for line in poem.lines)
    return 0 < len(poem.lines) <= MAX_LINES and all(fitting)
