"""Interpolated modified Kneser-Ney, tuned on validation text: the baseline for perplexity."""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

type Texts = Sequence[Sequence[int]]
type Chances = NDArray[np.float64]
type Counts = NDArray[np.int64]

SCALES = (0.9, 1.0, 1.1, 1.2)  # of the usual discounts
WEIGHTS = np.linspace(0, 1, 21)


class Tuned(NamedTuple):
    validation: float  # summed loss
    test: float
    order: int
    scale: float
    weight: float  # of the model of the main text alone


def _chances(
    train: Texts, held: Texts, size: int, most: int
) -> Iterator[tuple[tuple[int, float], Chances]]:
    """Each held-out token's probability, for every order and scale."""
    padded = [[size] * most + list(text) for text in chain(train, held)]
    tokens = np.fromiter(chain.from_iterable(padded), np.int64)
    border = sum(map(len, padded[: len(train)]))
    real = np.flatnonzero(tokens != size)
    seen, asked = real[real < border], real[real >= border]
    grams = [np.zeros_like(tokens)]  # by length: an id for the gram that ends at each place
    for _ in range(most):
        grams.append(np.unique(np.roll(grams[-1], 1) * (size + 1) + tokens, return_inverse=True)[1])

    lower = dict.fromkeys(SCALES, np.full(len(asked), 1 / size))
    for order in range(1, most + 1):
        gram, context = grams[order], np.roll(grams[order - 1], 1)
        parent = np.zeros(gram.max() + 1, np.int64)
        parent[gram] = context
        plain = np.bincount(gram[seen], minlength=len(parent))
        for scale in SCALES:
            yield (order, scale), _step(plain, parent, gram[asked], lower[scale], scale)
        if order < most:
            distinct = seen[np.unique(grams[order + 1][seen], return_index=True)[1]]
            varied = np.bincount(gram[distinct], minlength=len(parent))
            lower = {s: _step(varied, parent, gram[asked], lower[s], s) for s in SCALES}


def _step(counts: Counts, parent: Counts, asked: Counts, lower: Chances, scale: float) -> Chances:
    n = np.bincount(counts.clip(max=5), minlength=6) + 1
    ratio = n[1] / (n[1] + 2 * n[2])
    usual = [0, *(k - (k + 1) * ratio * n[k + 1] / n[k] for k in (1, 2, 3))]
    taken = np.clip(np.array(usual) * scale, 0, [0, 1, 2, 3])[counts.clip(max=3)]
    total, spare = (np.bincount(parent, part)[parent[asked]] for part in (counts, taken))
    mixed = (counts[asked] - taken[asked] + spare * lower) / np.maximum(total, 1)
    return np.where(total > 0, mixed, lower)


def tuned(main: Texts, other: Texts, validation: Texts, test: Texts, size: int, most: int) -> Tuned:
    """A model of all the training text, mixed with one of the main text alone."""
    held, cut = [*validation, *test], sum(map(len, validation))
    narrow = dict(_chances(main, held, size, most))
    broad = dict(_chances([*main, *other], held, size, most)) if other else narrow
    trials = []
    for (order, scale), weight in product(narrow, WEIGHTS):
        with np.errstate(divide="ignore"):  # a setting that rules out a token simply loses
            losses = -np.log(weight * narrow[order, scale] + (1 - weight) * broad[order, scale])
        trials.append(Tuned(losses[:cut].sum(), losses[cut:].sum(), order, scale, weight))
    return min(trials, key=lambda trial: trial.validation)
