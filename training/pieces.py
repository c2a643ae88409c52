"""Training sequences, and their encoding as arrays."""

import random
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol

import numpy as np

from generator.layout import TOPIC_LENGTH, Plan, style_slot
from generator.vocabulary import Vocabulary
from training.core.encoded import Encoded, Integers
from training.corpora.document import Document


@dataclass(frozen=True, slots=True)
class Piece:
    plan: Plan
    tokens: Sequence[str]
    group: str
    source: Document


class Reader(Protocol):
    """How one kind of model sees documents."""

    links: int
    places: int  # slots that say where a step is; those for style come after

    def pieces(self, document: Document) -> Iterator[Piece]: ...

    def extras(self, pieces: Sequence[Piece]) -> Iterable[Piece]:
        """Further training sequences, cut from those given."""

    def new_tokens(self, trained: Sequence[Piece], most: int) -> list[str]: ...

    def topics(
        self, pieces: Sequence[Piece], chance: random.Random
    ) -> Iterator[Sequence[Sequence[str]]]:
        """For each piece, the tokens of its title and of a few of its own words."""

    def quotations(self, document: Document) -> Iterable[str]:
        """What the bot must not repeat."""

    def size(self, document: Document) -> int:
        """What a loss is divided by."""


def encode(
    reader: Reader,
    pieces: Sequence[Piece],
    vocabulary: Vocabulary,
    groups: Sequence[str],
    styles: tuple[str, ...],
    steps: int,
) -> Encoded:
    rows = {plan: row for row, plan in enumerate(dict.fromkeys(piece.plan for piece in pieces))}
    layouts = [plan.layout(steps) for plan in rows]
    links, slots = (
        np.array([np.pad(part, ((0, steps - len(part)), (0, 0))) for part in parts], np.int16)
        for parts in zip(*layouts, strict=True)
    )
    token_type = np.min_scalar_type(len(vocabulary))
    topics = np.zeros((len(pieces), 2, TOPIC_LENGTH), token_type)
    for row, choices in zip(topics, reader.topics(pieces, random.Random(0)), strict=True):
        for choice, tokens in zip(row, choices, strict=True):
            known = [token for token in dict.fromkeys(tokens) if token in vocabulary][:TOPIC_LENGTH]
            choice[: len(known)] = vocabulary.encode(known)
    ids = chain.from_iterable(vocabulary.encode(piece.tokens) for piece in pieces)
    return Encoded(
        tokens=np.fromiter(ids, token_type),
        lengths=np.array([len(piece.tokens) for piece in pieces], np.int32),
        splits=np.array([piece.source.split for piece in pieces], np.int8),
        groups=np.array([groups.index(piece.group) for piece in pieces], np.int8),
        layouts=np.array([rows[piece.plan] for piece in pieces], np.int16),
        styles=reader.places + np.array([style_slot(p.source.style, styles) for p in pieces], "i2"),
        topics=topics,
        links=links,
        slots=slots,
        no_style=np.array(reader.places + style_slot(None, styles)),
        parts=_parts(vocabulary),
    )


def _parts(vocabulary: Vocabulary) -> Integers:
    """A Hangul syllable's jamo, and its first two and last two together."""
    ids = {"": 0}
    rows = np.zeros((len(vocabulary), 5), np.int16)
    for row, token in zip(rows, vocabulary.tokens, strict=True):
        if len(token) == 1 and "가" <= token <= "힣":
            jamo = unicodedata.normalize("NFD", token).ljust(3)
            row[:] = [ids.setdefault(part, len(ids)) for part in (*jamo, jamo[:2], jamo[1:])]
    return rows
