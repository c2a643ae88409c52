"""The training loss, over a sample of the vocabulary."""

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

    def loss(self, network: Network, features: Tensor, targets: Tensor) -> Tensor:
        kept = torch.rand_like(self.chance) < self.chance
        kept[targets] = True
        # Dividing by each token's chance of being kept leaves the softmax's sum unbiased.
        chance = 1 - (1 - self.chance) * (1 - self.frequency) ** len(targets)
        bias = network.bias - chance.log()
        logits = functional.linear(features, network.embedding[kept], bias[kept])
        return functional.cross_entropy(logits, (kept.cumsum(0) - 1)[targets])
