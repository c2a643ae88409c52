"""The one sampler: many candidates written side by side, the promising ones multiplied.

This is sequential Monte Carlo. A form says what may come next. A candidate's weight is how much
of the model's probability the form left it, so those that lead naturally into a forced character
outbreed those that do not. Candidates with the same text so far share one row of the model.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from generator.errors import InputError
from generator.layout import Layout
from generator.model import Floats, Ids, Memory, Model
from generator.vocabulary import PAD

BLOCK = 64
ONES = np.ones(BLOCK, np.float32)
UNDERFLOW = -40  # exponents within this of zero are safe in float32
ATTEMPTS = 5
COLDEST = 0.01  # below this temperature, the likeliest token is taken


class DeadEndError(InputError):
    """The form refused every way on."""

    def __init__(self) -> None:
        super().__init__(t"I found no verse that fits those words. Try fewer of them.")


class Choices(NamedTuple):
    # (vocabulary,): added to log-probabilities, and -inf forbids. Or the one token that must come,
    # at a step where every candidate is told one.
    bias: Floats | int
    banned: Sequence[int] = ()


class Form[State](Protocol):
    """What may be written. States are immutable, so candidates can share them."""

    layout: Layout
    appeal: Floats  # (vocabulary,): added to a token's log-probability in a candidate's score

    def start(self) -> State: ...

    def choices(self, state: State) -> Choices: ...

    def advance(self, state: State, token: int) -> State | None:
        """None refuses the token, for a reason too costly to test on every token in `choices`."""

    def finished(self, state: State) -> bool: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Search:
    candidates: int
    temperature: float
    selection: float  # how much a candidate's score adds to its weight
    style: int  # a slot id
    topic: Sequence[int] = ()


class Context(NamedTuple):
    """Where the model stands in a text: its state, and the token that it has yet to be shown."""

    memory: Memory
    last: int = PAD


@dataclass(frozen=True, slots=True)
class Candidate[State]:
    state: State
    score: float
    length: int
    context: Context


def predict(model: Model, search: Search, context: Context) -> tuple[Floats, Memory]:
    """One step of running text."""
    inputs = ([[context.last]], [search.style], [*search.topic, PAD])
    tokens, slots, topic = map(np.array, inputs)
    log_probabilities, memory = model.step(tokens, slots, topic, context.memory)
    return log_probabilities[0], memory


def read(model: Model, tokens: Sequence[int], search: Search, context: Context) -> Context:
    for token in tokens:
        context = Context(predict(model, search, context)[1], token)
    return context


def sample[State](
    model: Model,
    form: Form[State],
    search: Search,
    random: np.random.Generator,
    context: Context | None = None,
) -> list[Candidate[State]]:
    """The distinct finished candidates, best first."""
    for _ in range(ATTEMPTS):
        if found := list(_search(model, form, search, random, context or Context(model.start(1)))):
            return sorted(found, key=lambda candidate: -candidate.score)
        # The candidates were too alike to get past something that the form refuses.
        search = replace(search, temperature=search.temperature + 0.4)
    raise DeadEndError


def _search[State](
    model: Model, form: Form[State], search: Search, random: np.random.Generator, context: Context
) -> Iterator[Candidate[State]]:
    links, slots = form.layout
    slots = np.column_stack([slots, np.full(len(slots), search.style)])
    topic = np.array([*search.topic, PAD])
    temperature = max(search.temperature, COLDEST)
    # A row for each distinct text. A link to nothing reads the spare last column.
    texts = np.full((1, len(links) + 1), context.last)
    states, memory, scores = [form.start()], context.memory, np.zeros(1)
    rows, weights = np.zeros(search.candidates, np.int64), np.zeros(search.candidates)

    for step in range(len(links)):
        log_probabilities, memory = model.step(texts[:, links[step]], slots[step], topic, memory)
        choices = [form.choices(state) for state in states]
        moves, mass, after = _extend(
            form, states, log_probabilities, choices, rows, temperature, random
        )
        tokens = moves % log_probabilities.shape[1]
        gain = log_probabilities[rows, tokens] + form.appeal[tokens]
        weights += mass + search.selection * gain

        ended = {move for move, state in after.items() if form.finished(state)}
        done = (
            [index for index, move in enumerate(moves.tolist()) if move in ended] if ended else []
        )
        for move, index in {moves[index]: index for index in done}.items():
            here = Context([part[:, rows[index], None] for part in memory], int(tokens[index]))
            yield Candidate(after[move], scores[rows[index]] + gain[index], step + 1, here)
        if len(ended) == len(after):
            return
        survivors, weights = _resample(weights, done, random)

        distinct, first, next_rows = np.unique(
            moves[survivors], return_index=True, return_inverse=True
        )
        kept = survivors[first]
        parents, rows = rows[kept], next_rows
        texts, memory = texts[parents], [part.take(parents, axis=1) for part in memory]
        scores, states = scores[parents] + gain[kept], [after[move] for move in distinct.tolist()]
        texts[:, step] = tokens[kept]


def _extend[State](
    form: Form[State],
    states: Sequence[State],
    log_probabilities: Floats,
    choices: Sequence[Choices],
    rows: Ids,
    temperature: float,
    random: np.random.Generator,
) -> tuple[Ids, NDArray[np.float64], dict[int, State]]:
    """Each candidate's move, the log of the mass it was drawn from, and where the moves lead.

    A move is a row and a token, as one number. One that the form refuses has no mass.
    """
    size, advance = log_probabilities.shape[1], form.advance
    refused = np.zeros(0, np.int64)
    while True:
        if all(isinstance(choice.bias, int) for choice in choices):
            tokens = np.array([choice.bias for choice in choices])[rows]
            mass = log_probabilities[rows, tokens].astype(np.float64) / temperature
            if len(refused):
                return refused, mass, {}
        else:
            allowed = _allowed(log_probabilities, choices)
            allowed[divmod(refused, size)] = -np.inf
            tokens, mass = _draw(allowed, rows, temperature, random)
        moves = rows * size + tokens
        tried = set(moves[mass > -np.inf].tolist())
        after = {m: s for m in tried if (s := advance(states[m // size], m % size)) is not None}
        if len(after) < len(tried):
            mass[[move not in after for move in moves.tolist()]] = -np.inf
        if after or not tried:
            return moves, mass, after
        refused = np.append(refused, moves)


def _allowed(log_probabilities: Floats, choices: Sequence[Choices]) -> Floats:
    """Biased log-probabilities, padded to whole blocks."""
    count, size = log_probabilities.shape
    allowed = np.empty((count, size + -size % BLOCK), np.float32)
    allowed[:, size:] = -np.inf
    biases, banned = zip(*choices, strict=True)
    for row, source, bias in zip(allowed[:, :size], log_probabilities, biases, strict=True):
        np.add(source, bias, row)
    owners = np.arange(count).repeat(list(map(len, banned)))
    allowed[owners, np.fromiter(chain.from_iterable(banned), np.int64, len(owners))] = -np.inf
    return allowed


def _draw(
    allowed: Floats, rows: Ids, temperature: float, random: np.random.Generator
) -> tuple[Ids, NDArray[np.float64]]:
    """Uses up `allowed`."""
    peak = allowed.max(axis=1)
    if temperature == COLDEST:
        return allowed.argmax(axis=1)[rows], peak[rows].astype(np.float64)
    if peak.min() < UNDERFLOW * temperature or peak.max() > -UNDERFLOW * temperature:
        allowed -= np.where(peak > -np.inf, peak, 0)[:, None]
    else:
        peak[:] = 0
    allowed *= 1 / temperature
    blocks = np.exp(allowed, out=allowed).reshape(len(allowed), -1, BLOCK)
    # First a block, then a token in it: a running sum over the whole vocabulary is slow.
    totals = (blocks.reshape(-1, BLOCK) @ ONES).reshape(len(allowed), -1)
    block = _pick(totals[rows], random)
    mass = peak / temperature + np.log(np.maximum(totals.sum(axis=1, dtype=np.float64), 1e-300))
    return block * BLOCK + _pick(blocks[rows, block], random), mass[rows]


def _pick(odds: Floats, random: np.random.Generator) -> Ids:
    running = odds.cumsum(axis=1, dtype=np.float64)
    picked: Ids = (running > running[:, -1:] * random.random((len(odds), 1))).argmax(axis=1)
    return picked


def _resample(
    weights: NDArray[np.float64], done: list[int], random: np.random.Generator
) -> tuple[Ids, NDArray[np.float64]]:
    """Who goes on, and their weights. Redraws once half the weight is idle or one has died."""
    count = len(weights) - len(done)
    weights[done] = -np.inf
    alive = np.flatnonzero(weights > -np.inf)
    shares = np.exp(weights[alive] - weights.max())
    shares /= shares.sum()
    if len(alive) == count and shares @ shares < 2 / count:
        return alive, weights[alive]
    marks = (random.random() + np.arange(count)) / count
    return alive[np.searchsorted(shares.cumsum()[:-1], marks, side="right")], np.zeros(count)
