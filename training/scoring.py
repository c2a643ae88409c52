"""Scores a model as it is served."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import batched

import numpy as np

from generator.chinese.shape import MAX_LINES
from generator.errors import TijiError
from generator.layout import Plan
from generator.model import Model
from generator.vocabulary import PAD
from training.corpora.document import Document
from training.readers import reader_for
from training.recipe import Recipe

BATCH = 64
SHAPES = MAX_LINES + 1  # each even number of lines, of five or of seven, and free text
LETTERS = 27
CHARACTERS = 21_000  # about as many as Han or Hangul has


def score(
    model: Model, documents: Sequence[Document], *, charge_unknown: bool = False
) -> dict[str, float]:
    """The whole negative log-likelihood for each token: in Chinese, for each Han character.

    A Chinese poem also pays for its shape and is told no title or style. Other text is told its
    source. With `charge_unknown`, the loss is for each character, and a token outside the
    vocabulary also pays to be spelt out, so that models with different vocabularies compare fairly.
    """
    reader = reader_for(Recipe.model_validate(model.manifest.recipe))
    chinese = model.language == "chinese"
    groups: dict[tuple[Plan, str | None], list[list[int]]] = defaultdict(list)
    loss = right = steps = 0.0
    for piece in (piece for document in documents for piece in reader.pieces(document)):
        if charge_unknown:
            loss += sum(_spelling(t) for t in piece.tokens if t not in model.vocabulary)
        told = piece.source.style in model.manifest.voices and not chinese
        key = piece.plan, piece.source.style if told else None
        groups[key].append(model.vocabulary.encode(piece.tokens))
    if not groups:
        raise TijiError("There is no text to score.")
    shapes = model.lexicon.shapes
    for (plan, style), texts in groups.items():
        chance = (shapes.get(plan.name, 0) + 1) / (sum(shapes.values()) + SHAPES)
        loss -= chinese * len(texts) * math.log(chance)
        for batch in batched(sorted(texts, key=len), BATCH, strict=False):
            batch_loss, batch_right = _forced(model, plan, style, batch)
            loss += batch_loss
            right += batch_right
        steps += sum(map(len, texts))
    size = sum(map(reader.size, documents))
    if charge_unknown and not chinese:
        size = sum(len(document.text.removesuffix("\n")) + 1 for document in documents)
    return {
        "loss": loss / size,
        "perplexity": math.exp(min(loss / size, 700)),
        "accuracy": right / steps,
        "tokens": size,
    }


def _spelling(token: str) -> float:
    return sum(math.log(LETTERS if character.isascii() else CHARACTERS) for character in token)


def _forced(
    model: Model, plan: Plan, style: str | None, batch: Sequence[list[int]]
) -> tuple[float, int]:
    """The texts' summed loss, and how many of their tokens were the model's first choice."""
    length = len(batch[-1])
    texts = np.array([text + [PAD] * (length + 1 - len(text)) for text in batch])
    if model.manifest.recipe["training"]["window"]:  # it has never seen a text begin
        texts[:, -1] = model.vocabulary.encode("\n")
    links, slots = plan.layout(length)
    slots = np.column_stack([slots, np.full(length, model.style_slot(style))])
    state, loss, right = model.start(len(texts)), 0.0, 0
    for step, targets in enumerate(texts.T[:-1]):
        scores, state = model.step(texts[:, links[step]], slots[step], np.array([PAD]), state)
        real = np.flatnonzero(targets != PAD)
        loss -= float(scores[real, targets[real]].sum())
        right += int((scores.argmax(axis=1) == targets)[real].sum())
    return loss, right
