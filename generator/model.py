"""A checkpoint, loaded for serving."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from generator import checkpoint
from generator.checkpoint import Checkpoint
from generator.errors import CheckpointError
from generator.seen import Seen
from generator.vocabulary import Vocabulary

type Ids = NDArray[np.int64]
type Floats = NDArray[np.float32]


class Model:
    """One version of a model. It never changes, and any number of threads may share it."""

    def __init__(self, name: str, folder: Path) -> None:
        stored = Checkpoint(folder)
        stored.read(checkpoint.WEIGHTS)  # not served, but a checkpoint is whole or it is refused
        self.folder = folder
        self.manifest = stored.manifest
        self.label = f"{name}@{stored.manifest.version}"
        self.lexicon = stored.lexicon()
        self.vocabulary = Vocabulary(self.lexicon.tokens)
        self.seen = Seen.from_bytes(stored.read(checkpoint.SEEN))
        step = stored.read(checkpoint.STEP)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # requests run side by side instead
        try:
            self._session = onnxruntime.InferenceSession(step, options)
        except Exception as error:  # onnxruntime's errors share no other base
            raise CheckpointError(f"Cannot load {folder / checkpoint.STEP}: {error}") from error

    def start(self, batch: int) -> Floats:
        """The state before any text: (layers, parts, batch, hidden)."""
        layers, parts, _, hidden = self._session.get_inputs()[-1].shape
        return np.zeros((layers, parts, batch, hidden), np.float32)

    def step(self, tokens: Ids, slots: Ids, topic: Ids, state: Floats) -> tuple[Floats, Floats]:
        """Gives each row's log-probabilities and the new state. Rows share `slots` and `topic`."""
        feed = {"tokens": tokens, "slots": slots, "topic": topic, "state": state}
        log_probabilities, after = self._session.run(None, feed)
        return log_probabilities, after
