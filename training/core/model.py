"""The one definition of the network."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

PAD = 0
CELLS = {"lstm": nn.LSTM, "gru": nn.GRU, "rnn": nn.RNN}

type State = list[Tensor]  # for each layer, h and c or h alone, each (1, batch, hidden)
type Layer = Callable[[Tensor, State], tuple[Tensor, State]]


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
    plain: bool = False  # the textbook network, which sees only the last token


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

    def forward(self, stream: Tensor, state: State) -> tuple[Tensor, State]:
        output, state = _recur(self.cell, _normal(stream), state)
        stream = stream + self.drop(self.project(output))
        if self.gated:
            gate, value = self.up(_normal(stream)).chunk(2, dim=-1)
            stream = stream + self.drop(self.down(functional.silu(gate) * value))
        return stream, state


class Network(nn.Module):
    """`forward` takes tokens (steps, batch, links), slots (steps, batch, any), a topic (batch, any)
    and a state. It gives features, which `logits` scores, and the new state.
    """

    def __init__(self, size: Architecture, spread: float) -> None:
        super().__init__()
        self.size = size
        self.embedding = nn.Parameter(torch.randn(size.vocabulary, size.embedding) * spread)
        self.bias = nn.Parameter(torch.zeros(size.vocabulary))

    @property
    def output(self) -> Tensor:
        return self.embedding

    def start(self, batch: int) -> State:
        parts = self.size.layers * (2 if self.size.cell == "lstm" else 1)
        return [self.bias.new_zeros(1, batch, self.size.hidden) for _ in range(parts)]

    def through(
        self, layers: Iterable[Layer], stream: Tensor, state: State
    ) -> tuple[Tensor, State]:
        parts, after = len(state) // self.size.layers, []
        for index, layer in enumerate(layers):
            stream, own = layer(stream, state[index * parts : (index + 1) * parts])
            after += own
        return stream, after

    def logits(self, features: Tensor) -> Tensor:
        return functional.linear(features, self.output, self.bias)


class Textbook(Network):
    """An embedding, a stack of cells and a linear layer."""

    def __init__(self, size: Architecture) -> None:
        super().__init__(size, 1)
        widths = [size.embedding] + [size.hidden] * (size.layers - 1)
        self.cells = nn.ModuleList(CELLS[size.cell](width, size.hidden) for width in widths)
        self.scorer = nn.Linear(size.hidden, size.vocabulary, bias=False)

    @property
    def output(self) -> Tensor:
        return self.scorer.weight

    def forward(
        self, tokens: Tensor, slots: Tensor, topic: Tensor, state: State
    ) -> tuple[Tensor, State]:
        stream = functional.embedding(tokens[..., 0], self.embedding)
        return self.through((partial(_recur, cell) for cell in self.cells), stream, state)


class Tied(Network):
    """One embedding table reads tokens and topics, and scores the next token."""

    def __init__(self, size: Architecture, dropout: float) -> None:
        width = size.embedding
        super().__init__(size, 0.5 * width**-0.5)
        self.slots = nn.Parameter(torch.randn(size.slots, width) * 0.3)
        self.mix = nn.Linear(size.links * width, width, bias=False)
        self.topic_in = nn.Linear(width, width)
        self.topic_out = nn.Linear(width, width, bias=False)
        self.blocks = nn.ModuleList(Block(size, dropout) for _ in range(size.layers))
        self.norm = nn.LayerNorm(width)
        self.drop = LockedDropout(dropout)

    def forward(
        self, tokens: Tensor, slots: Tensor, topic: Tensor, state: State
    ) -> tuple[Tensor, State]:
        stream = self.mix(self._embed(tokens).flatten(2)) + self._theme(topic)
        stream = self.drop(0.3 * (stream + functional.embedding(slots, self.slots).sum(2)))
        stream, state = self.through(self.blocks, stream, state)
        return self.norm(stream), state

    @torch.no_grad()
    def soften(self, factor: float) -> None:
        """Multiplies every logit by `factor`."""
        for parameter in (*self.norm.parameters(), self.bias):
            parameter.mul_(factor)

    def _embed(self, tokens: Tensor) -> Tensor:
        return functional.embedding(tokens, self.embedding) * (2 * math.sqrt(self.size.embedding))

    def _theme(self, topic: Tensor) -> Tensor:
        """A topic is a bag of tokens, felt at every step, so the last line hears it too."""
        present = (topic != PAD).unsqueeze(-1).float()
        total = (functional.silu(self.topic_in(self._embed(topic))) * present).sum(1)
        theme: Tensor = self.topic_out(total * present.sum(1).clamp(min=1).rsqrt())
        return theme


def build(size: Architecture, dropout: float = 0.0) -> Network:
    return Textbook(size) if size.plain else Tied(size, dropout)


def _recur(cell: nn.Module, inputs: Tensor, state: State) -> tuple[Tensor, State]:
    if inputs.is_cuda and torch.is_autocast_enabled("cuda"):
        # Autocast may run cuDNN's cells in float16, where unscaled gradients underflow.
        with torch.autocast("cuda", enabled=False):
            return _recur(cell, inputs.float(), state)
    if isinstance(cell, nn.LSTM):
        output, pair = cell(inputs, tuple(state))
        return output, list(pair)
    output, after = cell(inputs, state[0])
    return output, [after]


def _normal(stream: Tensor) -> Tensor:
    return functional.layer_norm(stream, stream.shape[-1:])
