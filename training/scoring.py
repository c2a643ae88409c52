"""Scores a model as it is served."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import batched

import numpy as np

from generator.chinese.script import HAN_RUN
from generator.chinese.shape import MAX_LINES, Shape, style_slot
from generator.errors import TijiError
from generator.model import Model
from generator.vocabulary import PAD, UNKNOWN
from training import chinese
from training.corpora.document import Document

BATCH = 64
SHAPES = MAX_LINES + 1  # each even number of lines, of five or of seven, and free text
HAN_CHARACTERS = 21_000


def score(
    model: Model, documents: Sequence[Document], *, charge_unknown: bool = False
) -> dict[str, float]:
    """The whole negative log-likelihood, shape and end included, for each Han character.

    No title or style is given. With `charge_unknown`, a character outside the vocabulary also
    pays for being one of thousands, so that models with different vocabularies compare fairly.
    """
    by_shape: dict[Shape, list[list[int]]] = defaultdict(list)
    for piece in (piece for document in documents for piece in chinese.pieces(document)):
        by_shape[piece.shape].append(chinese.token_ids(piece, model.vocabulary))
    if not by_shape:
        raise TijiError("There is no text to score.")
    counts = model.lexicon.shapes
    loss = right = steps = 0.0
    for shape, texts in by_shape.items():
        chance = (counts.get(shape.name, 0) + 1) / (sum(counts.values()) + SHAPES)
        loss -= len(texts) * math.log(chance)
        loss += charge_unknown * sum(t.count(UNKNOWN) for t in texts) * math.log(HAN_CHARACTERS)
        for batch in batched(sorted(texts, key=len), BATCH, strict=False):
            batch_loss, batch_right = _forced(model, shape, batch)
            loss, right, steps = (
                loss + batch_loss,
                right + batch_right,
                steps + sum(map(len, batch)),
            )
    characters = sum(len(run) for document in documents for run in HAN_RUN.findall(document.text))
    return {
        "loss": loss / characters,
        "perplexity": math.exp(min(loss / characters, 700)),
        "accuracy": right / steps,
        "tokens": characters,
    }


def _forced(model: Model, shape: Shape, batch: Sequence[list[int]]) -> tuple[float, int]:
    """The texts' summed loss, and how many of their tokens were the model's first choice."""
    length = len(batch[-1])
    texts = np.array([text + [PAD] * (length + 1 - len(text)) for text in batch])
    links, slots = shape.layout(length)
    slots = np.column_stack([slots, np.full(length, style_slot(None, ()))])
    state, loss, right = model.start(len(texts)), 0.0, 0
    for step, targets in enumerate(texts.T[:-1]):
        scores, state = model.step(texts[:, links[step]], slots[step], np.array([PAD]), state)
        real = np.flatnonzero(targets != PAD)
        loss -= float(scores[real, targets[real]].sum())
        right += int((scores.argmax(axis=1) == targets)[real].sum())
    return loss, right
