"""The training loop: budgeted by epochs and by time, and resumable after a kill."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.core import files, noise, spelling
from training.core.encoded import TRAIN, Batch, Batcher, Encoded, Integers
from training.core.model import PAD, Architecture, Network, State, Tied, build
from training.core.optimizers import Optimizers
from training.core.softmax import SampledSoftmax
from training.core.team import Team, fast_bfloat16
from training.core.windows import Windows

SAVE_SECONDS = 20
FACTORS = (0.84, 0.88, 0.92, 0.95, 0.98, 1, 1.02)
DIVERGED = 30  # nats a token; guessing blindly costs under 12


class DivergedError(Exception):
    pass


@dataclass(frozen=True, kw_only=True)
class Schedule:
    epochs: float
    batch_tokens: int
    learning_rate: float
    matrix_optimizer: str
    weight_decay: float
    dropout: float
    warmup: float
    negatives: int
    mix: list[float]  # a weight for each group
    final_mix: list[float]
    final_share: float
    topic_rates: list[float]
    style_rate: float
    evaluations: int
    patience: int
    seed: int
    window: int = 0
    batch_texts: int = 0
    decay_per_epoch: float = 0
    clip: float = 1
    token_dropout: float = 0
    weight_dropout: float = 0


@dataclass
class Status:
    step: int = 0
    epoch: int = 0
    position: int = 0  # batches done in this epoch
    progress: float = 0.0  # 0 to 1; sets the learning rate
    seconds: float = 0.0
    loss: float = 0.0  # a running mean
    accuracy: float = 0.0
    history: list[dict[str, float]] = field(default_factory=list)


class Trainer:
    """Trains the run in `folder`, from where it stopped."""

    def __init__(self, folder: Path) -> None:
        plan = json.loads((folder / files.PLAN).read_bytes())
        self.folder = folder
        self.schedule = schedule = Schedule(**plan["schedule"])
        self.corpus = Encoded.load(folder / files.CORPUS)
        self.batcher = (
            Windows(
                self.corpus,
                schedule.batch_texts * schedule.window or schedule.batch_tokens,
                schedule.window,
            )
            if schedule.window
            else Batcher(self.corpus, schedule.batch_tokens, schedule.batch_texts)
        )
        self.carried: State | None = None  # the state that the last batch left
        self.team = Team()
        self.device = self.team.device
        self.network = build(Architecture(**plan["architecture"]), schedule.dropout)
        self.network.load_state_dict(files.load_tensors(folder / files.INITIAL))
        self.network.to(self.device)
        spelling.share(self.network, torch.from_numpy(self.corpus.parts).long())
        self.optimizers = Optimizers(
            self.network, schedule.matrix_optimizer, schedule.learning_rate, schedule.weight_decay
        )
        trained = self.corpus.tokens[np.repeat(self.corpus.splits == TRAIN, self.corpus.lengths)]
        counts = np.bincount(trained, minlength=self.network.size.vocabulary)
        self.softmax = SampledSoftmax(torch.tensor(counts, device=self.device), schedule.negatives)
        self.status = self._restore()

    def train(self, minutes: float | None, report: Callable[[Status], None]) -> Status:
        """The run ends after its epochs or `minutes` of training in all, whichever comes first."""
        status, schedule = self.status, self.schedule
        batches = self.batcher.epoch(schedule.mix, np.random.default_rng(0))
        steps = math.ceil(schedule.epochs * len(batches))
        budget = math.inf if minutes is None else minutes * 60
        saved = time.monotonic()
        upcoming = self._batches()
        while status.progress < 1:
            began = time.monotonic()
            self._step(next(upcoming))
            self._advance(self.team.mean(time.monotonic() - began), steps, budget)
            if status.progress * schedule.evaluations >= len(status.history) + 1:
                self._validate()
            if status.progress == 1 or time.monotonic() - saved > SAVE_SECONDS:
                self._save()
                saved = time.monotonic()
            report(status)
        self._calibrate()
        return status

    def _batches(self) -> Iterator[Integers]:
        status, schedule = self.status, self.schedule
        while True:
            final = self._final()
            random = np.random.default_rng([schedule.seed, status.epoch])
            batches = self.batcher.epoch(schedule.final_mix if final else schedule.mix, random)
            while status.position < len(batches) and final == self._final():
                status.position += 1
                yield batches[status.position - 1]
            status.epoch, status.position = status.epoch + 1, 0

    def _final(self) -> bool:
        return self.status.progress > 1 - self.schedule.final_share

    def _step(self, texts: Integers) -> None:
        status, schedule = self.status, self.schedule
        random = np.random.default_rng([schedule.seed, status.step, 1 + self.team.rank])
        torch.manual_seed(int(random.integers(2**31)))
        texts = self.team.share(texts)
        batch = self.batcher.hinted(texts, schedule.topic_rates, schedule.style_rate, random)
        batch = noise.blanked(batch, schedule.token_dropout, random)
        with noise.thinned(self.network, schedule.weight_dropout):
            with torch.autocast(self.device.type, torch.bfloat16, fast_bfloat16(self.device)):
                features, targets, self.carried = self._features(self.network, batch, self.carried)
                loss, accuracy = self.softmax.loss(self.network, features, targets)
            torch.autograd.backward(loss)
        if not (value := self.team.mean(loss.item())) < DIVERGED:
            raise DivergedError(f"The run diverged: its loss is {value:.3g} at step {status.step}.")
        self.team.average(parameter.grad for parameter in self.network.parameters())
        self.optimizers.step(self._share_of_rate(), schedule.clip)
        status.loss += (value - status.loss) / min(status.step + 1, 50)
        status.accuracy += (accuracy - status.accuracy) / min(status.step + 1, 50)

    def _share_of_rate(self) -> float:
        status, schedule = self.status, self.schedule
        if schedule.decay_per_epoch:
            return schedule.decay_per_epoch**status.epoch
        rising = max(status.progress, 1e-4) / schedule.warmup
        return min(rising, (1 - status.progress) / (1 - schedule.warmup))

    def _advance(self, seconds: float, steps: int, budget: float) -> None:
        """Spends a share of what is left, so that a resumed run may take a new budget."""
        status = self.status
        by_steps = 1 / max(steps - status.step, 1)
        by_time = seconds / max(budget - status.seconds, seconds)
        status.progress = 1 - (1 - status.progress) * (1 - max(by_steps, by_time))
        status.step += 1
        status.seconds += seconds

    def _features(
        self, network: Network, batch: Batch, state: State | None
    ) -> tuple[Tensor, Tensor, State]:
        tokens, slots, topic, targets = (torch.from_numpy(part).to(self.device) for part in batch)
        if state is None or not self.batcher.continuous:
            state = network.start(len(topic))
        features, after = network(tokens, slots, topic, state)
        real = targets != PAD
        return features[real], targets[real], [part.detach().float() for part in after]

    @torch.no_grad()
    def _held_out(self, network: Network, factors: Sequence[float]) -> tuple[Tensor, float]:
        """The loss with the logits multiplied by each factor, and the accuracy."""
        network.eval()
        losses, right, count, state = torch.zeros(len(factors)), 0, 0, None
        for batch in self.batcher.validation():
            features, targets, state = self._features(network, batch, state)
            logits = network.logits(features)
            for at, factor in enumerate(factors):
                losses[at] += functional.cross_entropy(
                    logits * factor, targets, reduction="sum"
                ).cpu()
            right += int((logits.argmax(1) == targets).sum())
            count += len(targets)
        network.train()
        return losses / count, right / count

    def _calibrate(self) -> None:
        """A model that has read a small corpus many times is too sure of itself on new text."""
        best = build(self.network.size).to(self.device)
        if isinstance(best, Tied) and self.team.rank == 0:
            best.load_state_dict(files.load_tensors(self.folder / files.BEST))
            best.soften(FACTORS[int(self._held_out(best, FACTORS)[0].argmin())])
            self._write(files.BEST, best.state_dict())

    def _validate(self) -> None:
        status, (measured, accuracy) = self.status, self._held_out(self.network, [1])
        loss = measured.item()
        status.history.append(
            {
                "step": status.step,
                "seconds": status.seconds,
                "train": status.loss,
                "train_accuracy": status.accuracy,
                "held_out": loss,
                "held_out_accuracy": accuracy,
            }
        )
        losses = [entry["held_out"] for entry in status.history]
        if loss == min(losses):
            self._write(files.BEST, spelling.folded(self.network))
        elif len(losses) - 1 - losses.index(min(losses)) >= self.schedule.patience:
            status.progress = 1

    def _save(self) -> None:
        tensors = self.network.state_dict() | self.optimizers.tensors()
        self._write(files.STATE, tensors, json.dumps(asdict(self.status)))

    def _write(self, name: str, tensors: dict[str, Tensor], note: str = "") -> None:
        if self.team.rank == 0:
            files.save_tensors(self.folder / name, tensors, note)

    def _restore(self) -> Status:
        state = self.folder / files.STATE
        if not state.exists():
            return Status()
        tensors = files.load_tensors(state)
        self.network.load_state_dict(
            {name: tensors.pop(name) for name in self.network.state_dict()}
        )
        self.optimizers.restore(tensors)
        return Status(**json.loads(files.load_note(state)))
