"""The one definition of the network."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

PAD = 0
CELLS = {"lstm": nn.LSTM, "gru": nn.GRU, "rnn": nn.RNN}


@dataclass(frozen=True, kw_only=True)
class Architecture:
    vocabulary: int
    embedding: int
    hidden: int
    layers: int
    feedforward: int  # the width of the gated layer after each cell; 0 for none
    cell: str
    links: int  # earlier tokens that each step sees directly
    slots: int  # learned vectors for place and style


class LockedDropout(nn.Dropout):
    """One mask for a whole sequence. A fresh mask at each step costs 7% of CPU training time."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:1])) if self.training else input


class Block(nn.Module):
    """A recurrent cell and a gated feed-forward layer, each added to the stream."""

    def __init__(self, size: Architecture, dropout: float) -> None:
        super().__init__()
        self.cell = CELLS[size.cell](size.embedding, size.hidden)
        self.project = nn.Linear(size.hidden, size.embedding)
        self.gated = size.feedforward > 0
        if self.gated:
            self.up = nn.Linear(size.embedding, 2 * size.feedforward)
            self.down = nn.Linear(size.feedforward, size.embedding)
        self.drop = LockedDropout(dropout)

    def forward(self, stream: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        if isinstance(self.cell, nn.LSTM):
            output, pair = self.cell(_normal(stream), state.split(1))
            state = torch.cat(pair)
        else:
            output, state = self.cell(_normal(stream), state)
        stream = stream + self.drop(self.project(output))
        if self.gated:
            gate, value = self.up(_normal(stream)).chunk(2, dim=-1)
            stream = stream + self.drop(self.down(functional.silu(gate) * value))
        return stream, state


class Network(nn.Module):
    """One embedding table reads tokens and topics, and scores the next token."""

    def __init__(self, size: Architecture, dropout: float = 0.0) -> None:
        super().__init__()
        self.size = size
        width = size.embedding
        self.embedding = nn.Parameter(torch.randn(size.vocabulary, width) * 0.5 * width**-0.5)
        self.bias = nn.Parameter(torch.zeros(size.vocabulary))
        self.slots = nn.Parameter(torch.randn(size.slots, width) * 0.3)
        self.mix = nn.Linear(size.links * width, width, bias=False)
        self.topic_in = nn.Linear(width, width)
        self.topic_out = nn.Linear(width, width, bias=False)
        self.blocks = nn.ModuleList(Block(size, dropout) for _ in range(size.layers))
        self.norm = nn.LayerNorm(width)
        self.drop = LockedDropout(dropout)

    def start(self, batch: int) -> Tensor:
        """The state before any text: (layers, h and c or h alone, batch, hidden)."""
        parts = 2 if self.size.cell == "lstm" else 1
        return self.bias.new_zeros(self.size.layers, parts, batch, self.size.hidden)

    def forward(
        self, tokens: Tensor, slots: Tensor, topic: Tensor, state: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Takes (steps, batch, links), (steps, batch, any) and (batch, any); gives features."""
        stream = self.mix(self._embed(tokens).flatten(2)) + self._theme(topic)
        stream = self.drop(0.3 * (stream + functional.embedding(slots, self.slots).sum(2)))
        states = []
        for index, block in enumerate(self.blocks):
            stream, after = block(stream, state[index])
            states.append(after)
        return self.norm(stream), torch.stack(states)

    def logits(self, features: Tensor) -> Tensor:
        return functional.linear(features, self.embedding, self.bias)

    def _embed(self, tokens: Tensor) -> Tensor:
        return functional.embedding(tokens, self.embedding) * (2 * self.size.embedding**0.5)

    def _theme(self, topic: Tensor) -> Tensor:
        """A topic is a bag of tokens, felt at every step, so the last line hears it too."""
        present = (topic != PAD).unsqueeze(-1).float()
        total = (functional.silu(self.topic_in(self._embed(topic))) * present).sum(1)
        theme: Tensor = self.topic_out(total * present.sum(1).clamp(min=1).rsqrt())
        return theme


def _normal(stream: Tensor) -> Tensor:
    return functional.layer_norm(stream, stream.shape[-1:])
