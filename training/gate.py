"""The reasons not to publish a model."""

import sys
from typing import NamedTuple

import numpy as np
import torch

from generator import registry
from generator.checkpoint import Checkpoint
from generator.chinese.poet import Poet
from generator.errors import CheckpointError, TijiError
from generator.model import Model
from generator.plain import Plain
from generator.store import Store
from generator.text.writer import ACROSTIC_LINE, Writer
from generator.vocabulary import PAD
from generator.writers import writer_for
from training import building, held_out, scoring
from training.corpora.document import Document, Split
from training.export import Step
from training.runs import Run

FALLEN = 1.15  # times the bundled model's loss on its own held-out text
DISAGREEMENT = 0.05  # mean Kullback-Leibler divergence, in nats
HEADS = {"chinese": "我为秋香", "korean": "바나나", "english": "Ann"}


class RefusedError(TijiError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"Not published: {reason}")


class Losses(NamedTuple):
    ours: float
    theirs: float = 0
    rival: str = ""


def check(run: Run, name: str, new: Model, store: Store, *, force: bool) -> None:
    _agrees(new)
    samples(new)
    registry.check_successor(store, name, new.manifest)
    if force:
        return
    ours, theirs, rival = losses(run, new, live(store, name))
    if rival and ours > theirs:
        raise RefusedError(
            f"on the run's held-out text its loss is {ours:.3f}, and that of {rival} is "
            f"{theirs:.3f}. Train for longer, or publish with --force."
        )
    for folder in store.bundled(name):
        _has_not_fallen(new, Model(name, folder))


def live(store: Store, name: str) -> Model | None:
    try:
        return Model(name, store.live(name)) if store.versions(name) else None
    except CheckpointError:  # anything is better than a model that does not load
        return None


def losses(run: Run, new: Model, rival: Model | None) -> Losses:
    text = run.held_out(Split.VALIDATION)
    if rival and rival.language == new.language:
        return Losses(_loss(new, text), _loss(rival, text), rival.label)
    return Losses(_loss(new, text))


def samples(model: Model) -> list[str]:
    """One of each form that the model should write."""
    writer, heads = writer_for(model), HEADS.get(model.language, "")
    try:
        if isinstance(writer, Poet):
            poems = [writer.acrostic(heads, seed=0), writer.poem(lines=4, length=5, seed=0)]
            poems += [writer.couplet("春风吹绿柳", seed=0), writer.write(seed=0)]
        else:
            poems = [writer.write(seed=seed) for seed in range(2)]
            if isinstance(writer, Writer) and model.language in ACROSTIC_LINE:
                poems.append(writer.acrostic(heads, seed=0))
    except TijiError as error:
        raise RefusedError(f"it cannot write its forms. Give it more text. ({error})") from error
    return [poem.text for poem in poems]


def _loss(model: Model, text: list[Document]) -> float:
    return scoring.score(model, text, charge_unknown=True)["loss"]


def _has_not_fallen(new: Model, bundled: Model) -> None:
    try:
        text = held_out.of(bundled.manifest, Split.VALIDATION)
    except TijiError as error:
        print(f"{error}\nComparing on {bundled.label}'s own writing instead.", file=sys.stderr)
        text = _own_writing(bundled)
    ours, theirs = _loss(new, text), _loss(bundled, text)
    if ours > FALLEN * theirs:
        raise RefusedError(
            f"it has forgotten too much. On {bundled.label}'s own held-out text its loss is "
            f"{ours:.3f}, against {theirs:.3f}. Give it a name of its own, or publish with --force."
        )


def _own_writing(model: Model) -> list[Document]:
    if model.language == "chinese":
        poet = Poet(model)
        return [Document(poet.poem(lines=8, creativity=2, seed=n).text) for n in range(30)]
    return [Document(Plain(model).write(k=200, seed=n).text) for n in range(30)]


@torch.no_grad()
def _agrees(served: Model) -> None:
    """Runs the int8 step beside the torch one, on text that the torch one draws."""
    step = Step(building.network_of(Checkpoint(served.folder))).eval()
    tokens = np.full((16, step.network.size.links), PAD)
    slots, topic = np.array([served.style_slot(None)]), np.array([PAD])
    ours, theirs = step.network.start(len(tokens)), served.start(len(tokens))
    random, gaps = torch.Generator().manual_seed(0), []
    for _ in range(24):
        exact, *ours = step(*map(torch.from_numpy, (tokens, slots, topic)), ours)
        rounded, theirs = served.step(tokens, slots, topic, theirs)
        gaps.append(float((exact.exp() * (exact - torch.from_numpy(rounded))).sum(1).mean()))
        if not np.isfinite(gaps[-1]):
            break
        tokens[:, 0] = torch.multinomial(exact.exp(), 1, generator=random)[:, 0].numpy()
    if not (gap := np.mean(gaps)) < DISAGREEMENT:
        raise RefusedError(
            f"its int8 export disagrees with its weights, by {gap:.3f} nats a token."
        )
