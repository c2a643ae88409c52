"""What a user asks of a continuation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from generator import bounds
from generator.avoid import NOTHING_TO_AVOID, Avoid
from generator.errors import InputError


class PromptOptions(TypedDict, total=False):
    """`Prompt`'s fields, as keyword arguments."""

    words: int | None
    k: int | None
    topic: str
    creativity: float
    seed: int | None
    unlike: Sequence[str]
    avoid: Avoid
    after: str
    keep: Mapping[int, str]


@dataclass(frozen=True, kw_only=True)
class Prompt:
    text: str = ""
    words: int | None = None  # exactly this many more
    k: int | None = None  # this many more characters, and on to the end of the word
    topic: str = ""
    creativity: float = 1.0
    seed: int | None = None
    unlike: Sequence[str] = ()  # lines of an earlier take, whose phrases are to be avoided
    avoid: Avoid = NOTHING_TO_AVOID
    after: str = ""  # text to carry on from, which the reply leaves out
    keep: Mapping[int, str] = field(default_factory=dict)  # an acrostic's lines to leave, from 0

    def __post_init__(self) -> None:
        bounds.within(words=self.words, k=self.k, creativity=self.creativity, seed=self.seed)
        bounds.at_most(len(self.text), bounds.MAX_PROMPT)
        bounds.at_most(len(self.topic), bounds.MAX_TOPIC)
        if self.words and self.k:
            raise InputError(t"Give words or k, not both.")
