"""The one sampler: many candidates written side by side, the promising ones multiplied.

This is sequential Monte Carlo. A form says what may come next. A candidate's weight is how much
of the model's probability the form left it, so those that lead naturally into a forced character
outbreed those that do not. Candidates with the same text so far share one row of the model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from generator.layout import Layout
from generator.model import Floats, Ids, Model
from generator.vocabulary import PAD

BLOCK = 64
COLDEST = 0.01  # below this temperature, the likeliest token is taken


class DeadEndError(Exception):
    """The form refused every way on."""


class Choices(NamedTuple):
    bias: Floats  # (vocabulary,): added to log-probabilities; -inf forbids
    banned: Sequence[int] = ()


class Form[State](Protocol):
    """What may be written. States are immutable, so candidates can share them."""

    layout: Layout
    appeal: Floats  # (vocabulary,): added to a token's log-probability in a candidate's score

    def start(self) -> State: ...

    def choices(self, state: State) -> Choices: ...

    def advance(self, state: State, token: int) -> State | None:
        """None refuses the token, for a reason too costly to test on every token in `choices`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    candidates: int
    temperature: float
    selection: float  # how much a candidate's score adds to its weight
    style: int  # a slot id
    topic: Sequence[int] = ()


def sample[State](
    model: Model, form: Form[State], search: Search, random: np.random.Generator
) -> list[State]:
    """The final state of each distinct candidate, best first."""
    links, slots = form.layout
    slots = np.column_stack([slots, np.full(len(slots), search.style)])
    topic = np.array([*search.topic, PAD])
    temperature = max(search.temperature, COLDEST)
    # A row for each distinct text. The spare last column is the PAD that a link to nothing reads.
    texts = np.full((1, len(links) + 1), PAD)
    states, memory, scores = [form.start()], model.start(1), np.zeros(1)
    rows, weights = np.zeros(search.candidates, np.int64), np.zeros(search.candidates)

    for step in range(len(links)):
        log_probabilities, memory = model.step(texts[:, links[step]], slots[step], topic, memory)
        allowed = _allowed(log_probabilities, [form.choices(state) for state in states])
        tokens, mass, after = _extend(form, states, allowed, rows, temperature, random)
        gain = log_probabilities[rows, tokens] + form.appeal[tokens]
        weights += mass + search.selection * gain
        survivors, weights = _resample(weights, random, last=step == len(links) - 1)

        pairs = (rows * allowed.shape[1] + tokens)[survivors]
        _, first, next_rows = np.unique(pairs, return_index=True, return_inverse=True)
        kept = survivors[first]
        parents, rows = rows[kept], next_rows
        texts, memory = texts[parents], memory.take(parents, axis=2)
        scores, states = scores[parents] + gain[kept], [after[index] for index in kept]
        texts[:, step] = tokens[kept]
    return [states[row] for row in np.argsort(-scores, kind="stable")]


def _allowed(log_probabilities: Floats, choices: Sequence[Choices]) -> Floats:
    """Biased log-probabilities, padded to whole blocks."""
    count, size = log_probabilities.shape
    allowed = np.empty((count, size + -size % BLOCK), np.float32)
    allowed[:, size:] = -np.inf
    for row, source, (bias, banned) in zip(allowed, log_probabilities, choices, strict=True):
        np.add(source, bias, out=row[:size])
        row.put(banned, -np.inf)
    return allowed


def _extend[State](
    form: Form[State],
    states: Sequence[State],
    allowed: Floats,
    rows: Ids,
    temperature: float,
    random: np.random.Generator,
) -> tuple[Ids, NDArray[np.float64], dict[int, State]]:
    """Each candidate's next token, the log of the mass it was drawn from, and its new state."""
    while True:
        tokens, mass = _draw(allowed, rows, temperature, random)
        possible = np.flatnonzero(mass > -np.inf).tolist()
        if not possible:
            raise DeadEndError
        moves = list(zip(rows.tolist(), tokens.tolist(), strict=True))
        moved = {m: form.advance(states[m[0]], m[1]) for m in {moves[i] for i in possible}}
        if after := {i: state for i in possible if (state := moved[moves[i]]) is not None}:
            mass[[i for i in possible if i not in after]] = -np.inf
            return tokens, mass, after
        allowed[rows, tokens] = -np.inf


def _draw(
    allowed: Floats, rows: Ids, temperature: float, random: np.random.Generator
) -> tuple[Ids, NDArray[np.float64]]:
    peak = allowed.max(axis=1).astype(np.float64)
    if temperature == COLDEST:
        return allowed.argmax(axis=1)[rows], peak[rows]
    odds = allowed - np.nan_to_num(peak, neginf=0).astype(np.float32)[:, None]
    odds *= 1 / temperature
    blocks = np.exp(odds, out=odds).reshape(len(odds), -1, BLOCK)
    # First a block, then a token in it: a running sum over the whole vocabulary is slow.
    totals = blocks @ np.ones(BLOCK, np.float32)
    block = _pick(totals[rows], random)
    mass = peak / temperature + np.log(np.maximum(totals.sum(axis=1), 1))
    return block * BLOCK + _pick(blocks[rows, block], random), mass[rows]


def _pick(odds: Floats, random: np.random.Generator) -> Ids:
    running = odds.cumsum(axis=1, dtype=np.float64)
    picked: Ids = (running > running[:, -1:] * random.random((len(odds), 1))).argmax(axis=1)
    return picked


def _resample(
    weights: NDArray[np.float64], random: np.random.Generator, *, last: bool
) -> tuple[Ids, NDArray[np.float64]]:
    """Who lives on, and their weights. Redraws once half the weight is idle or one has died."""
    shares = np.exp(weights - weights.max())
    shares /= shares.sum()
    alive = np.flatnonzero(weights > -np.inf)
    if last or (len(alive) == len(weights) and shares @ shares < 2 / len(weights)):
        return alive, weights[alive]
    marks = (random.random() + np.arange(len(weights))) / len(weights)
    chosen = np.searchsorted(shares[alive].cumsum()[:-1], marks, side="right")
    return alive[chosen], np.zeros(len(weights))
