"""Verse from small LSTM models.

>>> from generator import Poet
>>> print(Poet().acrostic("我为秋香"))
"""

from generator.chinese.check import Report, check
from generator.chinese.poem import Poem
from generator.chinese.poet import Poet
from generator.errors import CheckpointError, InputError, TijiError

__all__ = ["CheckpointError", "InputError", "Poem", "Poet", "Report", "TijiError", "check"]
