"""First embeddings from the company that each token keeps. Far better than random ones."""

import numpy as np
import torch
from torch import Tensor

from generator.vocabulary import PAD
from training.core.encoded import TRAIN, Batcher, Encoded, Integers

CONTEXTS = 4000  # only the commonest tokens serve as contexts, which bounds the memory


def _association(tokens: Integers, contexts: Integers, size: int) -> Tensor:
    """Smoothed pointwise mutual information: (size, contexts)."""
    width = min(size, CONTEXTS)
    kept = (tokens != PAD) & (contexts != PAD) & (contexts < width)
    cells = tokens[kept].astype(np.int64) * width + contexts[kept]
    counts = torch.tensor(np.bincount(cells, minlength=size * width)).view(size, width).float()
    expected = counts.sum(1, keepdim=True) * counts.sum(0) / counts.sum().clamp(min=1)
    return ((counts + 1) / (expected + 1)).log()


def _neighbours(corpus: Encoded) -> list[Integers]:
    """Each training token, the one before it, then its other companions."""
    if corpus.links.shape[2] == 1:
        text = corpus.tokens[np.repeat(corpus.splits == TRAIN, corpus.lengths)]
        return [text[2:], text[1:-1], text[:-2]]
    batcher = Batcher(corpus, 2**18)
    rows = []
    for texts in batcher.cut(np.flatnonzero(corpus.splits == TRAIN)):
        batch = batcher.batch(texts)
        second_last = np.pad(batch.targets, ((2, 0), (0, 0)))[:-2]
        rows.append(np.dstack([batch.targets, second_last, batch.tokens]).reshape(-1, 6))
    token, second_last, last, above, after_above, rhyme = np.concatenate(rows, dtype=np.int32).T
    at_line_ends = np.where(after_above == PAD, rhyme, PAD)
    return [token, last, second_last, above, at_line_ends]


def from_company(corpus: Encoded, size: int, width: int) -> Tensor:
    """Tokens come out close if they precede, follow, parallel and rhyme with the same tokens."""
    token, last, *others = _neighbours(corpus)
    pairs = [(token, last), (last, token)]
    pairs += [(np.r_[token, other], np.r_[other, token]) for other in others]
    table = torch.cat([_association(*pair, size) for pair in pairs], dim=1)
    left, strength, _ = torch.svd_lowrank(table, min(width, size))
    vectors = left * strength.sqrt()
    vectors -= vectors.mean(0)
    # Half whitened, so that neither the first directions nor the commonest tokens dominate.
    vectors /= vectors.std(0).clamp(min=1e-6).sqrt()
    vectors /= vectors.norm(dim=1, keepdim=True).clamp(min=1e-3).sqrt()
    vectors /= vectors.std().clamp(min=1e-6) * width**0.5
    return torch.nn.functional.pad(vectors, (0, width - vectors.shape[1]))
