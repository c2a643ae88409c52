"""A corpus as integer arrays, and its batches."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from training.core.model import PAD

type Integers = NDArray[np.integer[Any]]

VALIDATION, TEST, TRAIN = range(3)


class Batch(NamedTuple):
    tokens: Integers  # (steps, batch, links)
    slots: Integers  # (steps, batch, slots)
    topic: Integers  # (batch, topic length)
    targets: Integers  # (steps, batch); PAD past a text's end


@dataclass(frozen=True, kw_only=True)
class Encoded:
    tokens: Integers  # every text, end to end
    lengths: Integers  # the arrays from here to `topics` have a row for each text
    splits: Integers
    groups: Integers
    layouts: Integers  # rows of `links` and `slots`
    styles: Integers  # slot ids
    topics: Integers  # (texts, choices, topic length)
    links: Integers  # (layouts, steps, links); -1 for none
    slots: Integers  # (layouts, steps, slots)
    no_style: Integers  # the slot id that says nothing of style
    parts: Integers = field(default_factory=lambda: np.zeros(1, int))  # (vocabulary, parts)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **{item.name: getattr(self, item.name) for item in fields(self)})

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)


class Batcher:
    """Batches of separate texts."""

    continuous = False

    def __init__(self, corpus: Encoded, batch_tokens: int, batch_texts: int = 0) -> None:
        self.corpus = corpus
        self.batch_tokens, self.batch_texts = batch_tokens, batch_texts
        self.starts = np.cumsum(corpus.lengths, dtype=np.int64) - corpus.lengths

    def cut(self, texts: Integers) -> list[Integers]:
        """Groups texts of like length into batches of at most `batch_tokens`, padding included."""
        texts = texts[np.argsort(self.corpus.lengths[texts], kind="stable")]
        batches = []
        while len(texts):
            size = self.batch_texts or max(
                1, self.batch_tokens // int(self.corpus.lengths[texts[-1]])
            )
            batches.append(texts[-size:])
            texts = texts[:-size]
        return batches

    def epoch(self, weights: list[float], random: np.random.Generator) -> list[Integers]:
        """Shuffled batches in which a training text appears, on average, its group's weight."""
        expected = np.array(weights)[self.corpus.groups] * (self.corpus.splits == TRAIN)
        copies = (expected + random.random(len(expected))).astype(int)
        batches = self.cut(random.permutation(np.repeat(np.arange(len(copies)), copies)))
        return [batches[index] for index in random.permutation(len(batches))]

    def validation(self) -> Iterator[Batch]:
        held = (self.corpus.splits == VALIDATION) & (self.corpus.groups == 0)
        return map(self.batch, self.cut(np.flatnonzero(held)))

    def batch(self, texts: Integers) -> Batch:
        """The texts with neither topic nor style, as they are scored."""
        blank = np.zeros((len(texts), 1), np.int64)
        return self._batch(texts, blank, np.full(len(texts), self.corpus.no_style))

    def hinted(
        self,
        texts: Integers,
        topic_rates: list[float],
        style_rate: float,
        random: np.random.Generator,
    ) -> Batch:
        """Each text gets one of its topics or none, and its style or none."""
        choice = np.searchsorted(np.cumsum(topic_rates), random.random(len(texts)))
        topics = np.pad(self.corpus.topics[texts], ((0, 0), (0, 1), (0, 0)))
        styled = random.random(len(texts)) < style_rate
        styles = np.where(styled, self.corpus.styles[texts], self.corpus.no_style)
        return self._batch(texts, topics[np.arange(len(texts)), choice], styles)

    def _batch(self, texts: Integers, topic: Integers, styles: Integers) -> Batch:
        corpus = self.corpus
        lengths = corpus.lengths[texts]
        steps = np.arange(int(lengths.max()))[:, None]
        starts, layouts = self.starts[texts], corpus.layouts[texts]
        targets = np.where(steps < lengths, corpus.tokens.take(starts + steps, mode="clip"), PAD)
        links = corpus.links[layouts, steps]
        tokens = np.where(links < 0, PAD, corpus.tokens.take(starts[:, None] + links, mode="clip"))
        style = np.broadcast_to(styles[:, None], (*targets.shape, 1))
        slots = np.concatenate([corpus.slots[layouts, steps], style], axis=2)
        return Batch(*(part.astype(np.int64) for part in (tokens, slots, topic, targets)))
