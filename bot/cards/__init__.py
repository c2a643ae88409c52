"""A poem as a picture."""

import io

from bot.cards import columns, rows
from generator import Poem


def draw(poem: Poem) -> bytes:
    """A JPEG. Chinese verse stands in columns, and all else in rows."""
    sheet = columns.draw(poem) if poem.label else rows.draw(poem)
    file = io.BytesIO()
    sheet.image.save(file, "JPEG", quality=92, subsampling=0)  # full colour keeps red edges sharp
    return file.getvalue()
