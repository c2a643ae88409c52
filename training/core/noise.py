"""Noise that lets a model read a small corpus many times without learning it by heart."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from training.core.encoded import Batch
from training.core.model import PAD


def blanked(batch: Batch, share: float, random: np.random.Generator) -> Batch:
    """The batch with a share of its input tokens hidden."""
    hidden = random.random(batch.tokens.shape) < share
    return batch._replace(tokens=np.where(hidden, PAD, batch.tokens))


@contextmanager
def thinned(network: nn.Module, share: float) -> Iterator[None]:
    """Drops a share of the recurrent weights for one forward and backward pass (DropConnect).

    In place, so that the cells keep their fused kernels.
    """
    weights = [w for name, w in network.named_parameters() if share and "weight_hh" in name]
    whole = [weight.detach().clone() for weight in weights]
    masks = [functional.dropout(torch.ones_like(weight), share) for weight in weights]
    for weight, mask in zip(weights, masks, strict=True):
        weight.data.mul_(mask)
    yield
    for weight, mask, before in zip(weights, masks, whole, strict=True):
        weight.data.copy_(before)
        if weight.grad is not None:
            weight.grad.mul_(mask)
