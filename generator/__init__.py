"""Verse from small LSTM models.

>>> from generator import Poet
>>> print(Poet().acrostic("我为秋香"))
"""

from generator.avoid import Avoid
from generator.chinese.check import Report, check
from generator.chinese.poet import Poet
from generator.errors import CheckpointError, InputError, TijiError
from generator.poem import Poem
from generator.text.writer import Writer

__all__ = [
    "Avoid",
    "CheckpointError",
    "InputError",
    "Poem",
    "Poet",
    "Report",
    "TijiError",
    "Writer",
    "check",
]
