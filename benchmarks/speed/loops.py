"""The plain ways to sample an acrostic from our own network: the baselines.

Each draws 64 candidates under one tone pattern and one rhyme, and ranks them. That is less than a
request does: there is no planning, no check for quotations or rude words, and no report.
"""

from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from generator.checkpoint import Checkpoint
from generator.chinese import rules, taste
from generator.chinese.metre import RHYME
from generator.chinese.palette import Palette
from generator.chinese.readings import PINGSHUI
from generator.chinese.rhymes import Rhyming, Strictness
from generator.chinese.shape import Kind, Shape
from generator.model import Floats, Ids, Model
from generator.vocabulary import PAD
from training.building import network_of
from training.export import Step, traced

WIDTH = 7
KINDS = "aBbA"


class Loops:
    """Whatever does not depend on the heads is worked out here, and is not timed."""

    def __init__(self, model: Model, folder: Path) -> None:
        self.model, palette = model, Palette(model)
        self.links, slots = Shape(Kind.POEM, (WIDTH,) * 4).layout(4 * WIDTH)
        self.slots = np.column_stack([slots, np.full(len(slots), model.style_slot(None))])
        self.masks, self.appeal = _masks(palette), taste.Taste(palette).freshness
        self.step = Step(network_of(Checkpoint(model.folder))).eval()
        path, options = folder / "plain.onnx", onnxruntime.SessionOptions()
        quantize_dynamic(
            traced(self.step.network), path, per_channel=True, weight_type=QuantType.QInt8
        )
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(path, options)

    def onnx(self, heads: str, seed: int) -> str:
        """Batched, in int8, resampled after each head."""
        random, count = np.random.default_rng(seed), taste.CANDIDATES
        given, rows = self.model.vocabulary.encode(heads), np.arange(count)
        names = [each.name for each in self.session.get_inputs()]
        texts, scores = np.full((count, len(self.links) + 1), PAD), np.zeros(count)
        state = [part.numpy() for part in self.step.network.start(count)]
        for at, links in enumerate(self.links):
            inputs = (texts[:, links], self.slots[at], np.array([PAD]), *state)
            chances, *state = self.session.run(None, dict(zip(names, inputs, strict=True)))
            if at % WIDTH:
                texts[:, at] = _draw(chances + self.masks[at], texts[:, :at], random)
            else:
                texts[:, at] = given[at // WIDTH]
            gain = chances[rows, texts[:, at]]
            scores += gain + self.appeal[texts[:, at]]
            if not at % WIDTH:
                odds = np.exp(gain - gain.max(), dtype=np.float64)
                kept = random.choice(count, count, p=odds / odds.sum())
                texts, scores, state = texts[kept], scores[kept], [p[:, kept] for p in state]
        return self._text(texts[scores.argmax()])

    def torch_batched(self, heads: str, seed: int) -> str:
        return self._torch(heads, seed, taste.CANDIDATES)

    def torch_singly(self, heads: str, seed: int) -> str:
        return self._torch(heads, seed, 1)

    def _torch(self, heads: str, seed: int, batch: int) -> str:
        torch.manual_seed(seed)
        found = [self._torch_batch(heads, batch) for _ in range(taste.CANDIDATES // batch)]
        return max(found)[1]

    @torch.inference_mode()
    def _torch_batch(self, heads: str, count: int) -> tuple[float, str]:
        given, state = self.model.vocabulary.encode(heads), self.step.network.start(count)
        slots, masks, appeal = map(torch.from_numpy, (self.slots, self.masks, self.appeal))
        texts, scores = torch.full((count, len(self.links) + 1), PAD), torch.zeros(count)
        for at, links in enumerate(torch.from_numpy(self.links)):
            chances, *state = self.step(texts[:, links], slots[at], torch.tensor([PAD]), state)
            if at % WIDTH:
                allowed = (chances + masks[at]).scatter_(1, texts[:, :at], -torch.inf)
                # Several times as fast as torch.multinomial, which draws a number for each token.
                running = (allowed / taste.TEMPERATURE).softmax(1).cumsum(1)
                marks = running[:, -1:] * torch.rand(count, 1)
                texts[:, at] = torch.searchsorted(running, marks)[:, 0]
            else:
                texts[:, at] = given[at // WIDTH]
            gain = chances.gather(1, texts[:, at, None])[:, 0]
            scores += gain + appeal[texts[:, at]]
            if count > 1 and not at % WIDTH:
                kept = torch.multinomial(gain.softmax(0), count, replacement=True)
                texts, scores, state = texts[kept], scores[kept], [p[:, kept] for p in state]
        return float(scores.max()), self._text(texts[scores.argmax()].numpy())

    def _text(self, ids: Ids) -> str:
        return "".join(self.model.vocabulary.tokens[token] for token in ids[:-1])


def _masks(palette: Palette) -> Floats:
    rhyming, lines = Rhyming(PINGSHUI, Strictness.BOOK), []
    for kind in KINDS:
        pattern = rules.patterns(kind, WIDTH)[0]
        lines.append(pattern[:-1] + RHYME if kind.isupper() else pattern)
    rhyme = {RHYME: frozenset("阳")}
    return np.stack(
        [palette.mask(rhyming, frozenset(s), rhyme.get(s, frozenset())) for s in "".join(lines)]
    )


def _draw(allowed: Floats, used: Ids, random: np.random.Generator) -> Ids:
    """In place and in float32. Gumbel noise, or `random.choice` for each row, takes far longer."""
    np.put_along_axis(allowed, used, -np.inf, axis=1)
    allowed -= allowed.max(axis=1, keepdims=True)
    allowed *= 1 / taste.TEMPERATURE
    running = np.exp(allowed, out=allowed).cumsum(axis=1, out=allowed)
    marks = running[:, -1:] * random.random((len(running), 1), np.float32)
    return (running > marks).argmax(axis=1)
