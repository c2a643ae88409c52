"""A checkpoint, loaded for serving."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from generator import checkpoint
from generator.checkpoint import Checkpoint
from generator.errors import CheckpointError
from generator.layout import style_slot
from generator.seen import Seen
from generator.vocabulary import Vocabulary

type Ids = NDArray[np.int64]
type Floats = NDArray[np.float32]
type Memory = Sequence[Floats]  # the recurrent state's parts, each (1, batch, hidden)

SLOWER = ["SkipLayerNormFusion"]  # than the two operators that it replaces


class Model:
    """One version of a model. It never changes, and any number of threads may share it."""

    def __init__(self, name: str, folder: Path) -> None:
        stored = Checkpoint(folder)
        stored.read(checkpoint.WEIGHTS)  # not served, but a checkpoint is whole or it is refused
        self.folder = folder
        self.manifest = stored.manifest
        self.language = stored.manifest.language
        self.label = f"{name}@{stored.manifest.version}"
        self.lexicon = stored.lexicon()
        self.vocabulary = Vocabulary(self.lexicon.tokens)
        self.seen = Seen.from_bytes(stored.read(checkpoint.SEEN))
        step = stored.read(checkpoint.STEP)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # requests run side by side instead
        try:
            self._session = onnxruntime.InferenceSession(step, options, disabled_optimizers=SLOWER)
        except Exception as error:  # onnxruntime's errors share no other base
            raise CheckpointError(f"Cannot load {folder / checkpoint.STEP}: {error}") from error
        self._inputs = [given.name for given in self._session.get_inputs()]

    def style_slot(self, style: str | None) -> int:
        places: int = self.manifest.architecture["slots"] - len(self.lexicon.styles) - 2
        return places + style_slot(style, self.lexicon.styles)

    def start(self, batch: int) -> Memory:
        hidden = self.manifest.architecture["hidden"]
        return [np.zeros((1, batch, hidden), np.float32) for _ in self._inputs[3:]]

    def step(self, tokens: Ids, slots: Ids, topic: Ids, state: Memory) -> tuple[Floats, Memory]:
        """Gives each row's log-probabilities and the new state. Rows share `slots` and `topic`."""
        feed = dict(zip(self._inputs, (tokens, slots, topic, *state), strict=True))
        log_probabilities, *after = self._session.run(None, feed)
        return log_probabilities, after
