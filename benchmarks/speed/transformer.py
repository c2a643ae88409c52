"""A Transformer the size of nanoGPT's Shakespeare model, sampled with a key-value cache.

Its weights are random: the time that a step takes does not depend on them.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

LAYERS, HEADS, WIDTH, CONTEXT, VOCABULARY = 6, 6, 384, 256, 65


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH, bias=False))
        self.project = nn.Linear(WIDTH, WIDTH, bias=False)
        self.feed = nn.Sequential(
            nn.LayerNorm(WIDTH),
            nn.Linear(WIDTH, 4 * WIDTH, bias=False),
            nn.GELU(),
            nn.Linear(4 * WIDTH, WIDTH, bias=False),
        )
        self.cache = torch.zeros(2, 1, HEADS, CONTEXT, WIDTH // HEADS)

    def forward(self, stream: Tensor, at: int) -> Tensor:
        parts = self.attend(stream).view(3, 1, HEADS, 1, -1)
        self.cache[..., at : at + 1, :] = parts[1:]
        heard = functional.scaled_dot_product_attention(parts[0], *self.cache[..., : at + 1, :])
        stream = stream + self.project(heard.view(1, WIDTH))
        return stream + self.feed(stream)


class Transformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokens = nn.Parameter(torch.randn(VOCABULARY, WIDTH) * 0.02)
        self.places = nn.Parameter(torch.randn(CONTEXT, WIDTH) * 0.02)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.norm = nn.LayerNorm(WIDTH)

    @torch.inference_mode()
    def write(self, length: int, seed: int) -> list[int]:
        torch.manual_seed(seed)
        text = [0]
        for at in range(length):
            stream = (self.tokens[text[-1]] + self.places[at])[None]
            for layer in self.layers:
                stream = layer(stream, at)
            logits = functional.linear(self.norm(stream), self.tokens)
            text.append(int(torch.multinomial((logits / 0.8).softmax(1), 1)))
        return text[1:]
