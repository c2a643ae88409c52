"""The training loss, over a sample of the vocabulary."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from training.core.model import Network

LEAST_CHANCE = 0.05


class SampledSoftmax:
    """Scores a batch's own tokens and about `negatives` draws by frequency; 0 scores them all.

    Most Han characters are rare, and scoring every one at every step is a third of training time.
    """

    def __init__(self, counts: Tensor, negatives: int) -> None:
        self.frequency = counts / counts.sum()
        self.chance = (self.frequency * negatives).clamp(LEAST_CHANCE if negatives else 1, 1)

    def loss(self, network: Network, features: Tensor, targets: Tensor) -> tuple[Tensor, float]:
        """The mean loss, and the share of targets that were the first choice."""
        kept = torch.rand_like(self.chance) < self.chance
        kept[targets] = True
        # Dividing by each token's chance of being kept leaves the softmax's sum unbiased.
        chance = 1 - (1 - self.chance) * (1 - self.frequency) ** len(targets)
        bias = network.bias - chance.log()
        logits = functional.linear(features, network.output[kept], bias[kept])
        targets = (kept.cumsum(0) - 1)[targets]
        right = logits[::8].argmax(1) == targets[::8]  # a sample will do for a running mean
        return _CrossEntropy.apply(logits, targets), right.float().mean().item()


class _CrossEntropy(torch.autograd.Function):
    """Works in place at the logits' own precision. torch's makes four float32 copies of them."""

    @staticmethod
    def forward(context: Any, logits: Tensor, targets: Tensor) -> Tensor:
        rows = torch.arange(len(targets), device=targets.device)
        with torch.autocast(logits.device.type, enabled=False):
            context.gradient = gradient = logits.softmax(1)
        chances = gradient[rows, targets].float()
        gradient[rows, targets] = (chances - 1).to(gradient.dtype)
        return -chances.log().mean()

    @staticmethod
    def backward(context: Any, *upstream: Tensor) -> tuple[Tensor, None]:
        return context.gradient.mul_(upstream[0] / len(context.gradient)), None
