"""The right writer for a model."""

from generator.chinese.poet import Poet
from generator.model import Model
from generator.plain import Plain
from generator.text.writer import Writer

type AnyWriter = Poet | Writer | Plain


def writer_for(model: Model) -> AnyWriter:
    if model.manifest.architecture["plain"]:
        return Plain(model)
    return Poet(model) if model.language == "chinese" else Writer(model)
