"""Lets tokens spelt with the same parts, as Hangul syllables are, learn from each other."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrize

from training.core.model import Network


class _Shared(nn.Module):
    def __init__(self, parts: Tensor, width: int) -> None:
        super().__init__()
        self.parts = nn.Buffer(parts, persistent=False)
        self.table = nn.Parameter(torch.zeros(int(parts.max()) + 1, width))

    def forward(self, own: Tensor) -> Tensor:
        return own + 0.5 * functional.embedding(self.parts, self.table, padding_idx=0).sum(1)


def share(network: Network, parts: Tensor) -> None:
    """From now on a token's embedding is its own plus one for each of its parts; 0 is no part."""
    if parts.any():
        shared = _Shared(parts, network.size.embedding).to(network.embedding.device)
        parametrize.register_parametrization(network, "embedding", shared)


def folded(network: Network) -> dict[str, Tensor]:
    """The weights as a plain network takes them."""
    weights = {k: w for k, w in network.state_dict().items() if "parametrizations" not in k}
    return weights | {"embedding": network.embedding.detach()}
