"""Batches for one long text: lanes that move through it side by side, each keeping its state."""

from collections.abc import Iterator

import numpy as np

from training.core.encoded import TRAIN, VALIDATION, Batch, Encoded, Integers

VALIDATION_LANES = 8


class Windows:
    continuous = True

    def __init__(self, corpus: Encoded, batch_tokens: int, window: int) -> None:
        splits = np.repeat(corpus.splits, corpus.lengths)
        self.trained, self.held = (corpus.tokens[splits == split] for split in (TRAIN, VALIDATION))
        self.lanes, self.window = max(1, batch_tokens // window), window
        self.no_style = int(corpus.no_style)

    def epoch(self, weights: list[float], random: np.random.Generator) -> list[Integers]:
        """Where each lane's window starts, for each batch. Lanes wrap round from a random start."""
        span = -(-len(self.trained) // self.lanes)
        starts = random.integers(len(self.trained)) + span * np.arange(self.lanes)
        return [starts + offset for offset in range(0, span, self.window)]

    def hinted(
        self,
        starts: Integers,
        topic_rates: list[float],
        style_rate: float,
        random: np.random.Generator,
    ) -> Batch:
        return self._batch(self.trained, starts, self.window)

    def validation(self) -> Iterator[Batch]:
        lanes = min(VALIDATION_LANES, len(self.held))
        span = len(self.held) // lanes
        for offset in range(0, span, self.window):
            starts = span * np.arange(lanes) + offset
            yield self._batch(self.held, starts, min(self.window, span - offset))

    def _batch(self, text: Integers, starts: Integers, steps: int) -> Batch:
        tokens = text.take(starts + np.arange(-1, steps)[:, None], mode="wrap").astype(np.int64)
        slots = np.full((steps, len(starts), 1), self.no_style)
        return Batch(tokens[:-1, :, None], slots, np.zeros((len(starts), 1), np.int64), tokens[1:])
