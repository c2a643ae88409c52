"""Tokenizers and the layout of running text. Joining a text's tokens gives the text back."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from generator.layout import Layout

type Tokenizer = Literal["character", "word"]

WORD = re.compile(r"\w+(?:['-]\w+)*")
WORD_TOKEN = re.compile(rf"{WORD.pattern}|\W")


def tokenize(text: str, tokenizer: Tokenizer) -> list[str]:
    return WORD_TOKEN.findall(text) if tokenizer == "word" else list(text)


def fingerprint(words: Iterable[str]) -> str:
    """How a line or a run of words stands in the novelty filter: without case or spacing."""
    return "".join(words).lower()


@dataclass(frozen=True, slots=True)
class Running:
    """Each step sees the last token and nothing else."""

    name: str = "running"

    def layout(self, length: int) -> Layout:
        return Layout(np.arange(length)[:, None] - 1, np.zeros((length, 0), np.int64))
