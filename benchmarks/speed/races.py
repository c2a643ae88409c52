"""Whole requests against plain sampling loops, in CPU time on one core."""

import time
from pathlib import Path
from typing import Any

import torch

from benchmarks.speed.loops import Loops
from benchmarks.speed.timing import Settings, Table, phrase, pinned, race, ratios, seconds
from benchmarks.speed.transformer import Transformer
from generator import Poet, Writer
from generator.model import Model
from generator.store import Store

CHARACTERS = 200


class Clocked(Model):
    """Counts the time that its steps take."""

    spent = 0.0

    def step(self, *inputs: Any) -> Any:
        began = time.process_time()
        outputs = super().step(*inputs)
        self.spent += time.process_time() - began
        return outputs


def poem(settings: Settings) -> Table:
    """A 28-character acrostic from 64 candidates. Every loop runs the same network."""
    torch.set_num_threads(1)
    poet = Poet(Model("tiji", _bundled("tiji", settings)))
    loops = Loops(poet.model, settings.folder)
    jobs = {
        "tiji, a whole request": lambda n: poet.acrostic(phrase(n), seed=n),
        "onnxruntime int8, NumPy sampler": lambda n: loops.onnx(phrase(n), n),
        "torch, batched": lambda n: loops.torch_batched(phrase(n), n),
        "torch, one candidate at a time": lambda n: loops.torch_singly(phrase(n), n),
    }
    yield from ratios("loop", race(jobs, settings.rounds, time.process_time))
    yield "share of ours outside the model", "", f"{_outside(settings):.0%}"


def _outside(settings: Settings) -> float:
    model = Clocked("tiji", _bundled("tiji", settings))
    poet = Poet(model)
    poet.acrostic(phrase(0), seed=0)
    model.spent, numbers = 0, range(1, settings.rounds + 1)
    with pinned():
        whole = seconds(
            lambda: [poet.acrostic(phrase(n), seed=n) for n in numbers], time.process_time
        )
    return 1 - model.spent / whole


def text(settings: Settings) -> Table:
    """200 characters of Shakespeare. Ours ranks candidates for each line; the baseline has one."""
    torch.set_num_threads(1)
    writer, rival = Writer(Model("shakespeare", _bundled("shakespeare", settings))), Transformer()
    size = sum(parameter.numel() for parameter in rival.parameters())
    jobs = {
        "tiji, a whole request": lambda n: writer.write("ROMEO:", k=CHARACTERS, seed=n),
        f"{size / 1e6:.1f}M Transformer in torch, KV cache": lambda n: rival.write(CHARACTERS, n),
    }
    return ratios("loop", race(jobs, settings.rounds, time.process_time))


def _bundled(name: str, settings: Settings) -> Path:
    return Store(settings.folder).live(name)
