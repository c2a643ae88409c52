"""Training: how soon our recipe matches the textbook's, and how preparing a corpus scales."""

from functools import partial

import torch

from benchmarks import perplexity
from benchmarks.speed.timing import Settings, Table, pinned, run, seconds
from generator.checkpoint import Checkpoint
from generator.store import Store
from training import building, corpora
from training.choosing import Order, choose
from training.core import files
from training.corpora.document import Split
from training.runs import Run

# The bundled recipe, cut down to what a minute or two of one core can train.
SMALL = (
    "model={embedding: 128, hidden: 256, layers: 1}",
    "training.batch_tokens=2048",
    "training.learning_rate=0.008",
    "training.weight_decay=0.05",
    "training.dropout=0",
    "training.token_dropout=0",
    "training.weight_dropout=0",
    "training.evaluations=1",
    "training.negatives=500",
    "training.mix={main: 1}",
    "training.final_share=0",
)
SOONER = (80, 40, 20, 10, 5, 2, 1)
USUAL_POEMS = 5000


def training(settings: Settings) -> Table:
    """Validation perplexity as served, after training on one core. Ours starts afresh each time."""
    torch.set_num_threads(1)
    yield "recipe", "seconds", "perplexity", "times sooner"
    goal = perplexity.textbook(perplexity.BASELINES["tiji"][1].split()).manifest.scores[
        "perplexity"
    ]
    allowed = perplexity.TEXTBOOK_MINUTES * 60
    yield "textbook-poems", allowed, f"{goal:.0f}", ""
    order = Order(name="tiji", overrides=[*SMALL, *settings.overrides])
    ours = Run.open(settings.folder, *choose(order, Store(settings.folder)))
    for share in SOONER:  # our learning rate decays over the budget, so a run cannot be cut short
        taken, reached = _train(ours, allowed / 60 / share)
        sooner = f"{allowed / taken:.1f}×" if reached <= goal else "not reached"
        yield "tiji, cut down", f"{taken:.0f}", f"{reached:.0f}", sooner
        if reached <= goal:
            return


def _train(opened: Run, minutes: float) -> tuple[float, float]:
    (opened.folder / files.STATE).unlink(missing_ok=True)
    with pinned():
        status = opened.train(opened.trainer(), minutes, lambda _: None)
    return status.seconds, Checkpoint(building.build(opened)).manifest.scores["perplexity"]


def corpus(settings: Settings) -> Table:
    """Seconds for `tiji-train` to take in a file of poems, start-up included."""
    poems = [d.text for d in corpora.public("tang-song") if d.split is Split.TRAIN]
    yield "poems", "MB", "`inspect`", "`run --prepare-only`"
    for count in (USUAL_POEMS, 10 * USUAL_POEMS):
        path = settings.folder / f"{count}.txt"
        size = path.write_bytes("\n\n".join(poems[:count]).encode())
        launch = partial(run, settings.folder, "tiji-train")
        with pinned():
            times = [
                seconds(partial(launch, *command, "--corpus", path))
                for command in (["inspect"], ["run", "mine", "--prepare-only"])
            ]
        yield f"{count:,}", f"{size / 1e6:.1f}", *(f"{taken:.1f}" for taken in times)
