"""An operator's own text: files in whatever form they were saved, to cleaned documents."""

from training.own.corpus import Corpus, read

__all__ = ["Corpus", "read"]
