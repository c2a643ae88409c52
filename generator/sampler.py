"""The one sampler: many candidates written side by side, the promising ones multiplied.

This is sequential Monte Carlo. A form says what may come next. A candidate's weight is how much
of the model's probability the form left it, so those that lead naturally into a forced character
outbreed those that do not. Candidates with the same text so far share one row of the model.
"""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import NamedTuple, Protocol

import numpy as np

from generator.errors import InputError
from generator.layout import Layout
from generator.model import Floats, Ids, Memory, Model
from generator.vocabulary import PAD

BLOCK = 64
ONES = np.ones(BLOCK, np.float32)
FEW = 2 * BLOCK  # a vocabulary this small is drawn from in one go
SAFE = 40  # exponents within this of zero are safe in float32
ATTEMPTS = 5
COLDEST = 0.01  # below this temperature, the likeliest token is taken

type Move = tuple[int, int]  # a row of the model, and a token to follow its text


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
    """Candidates are kept in lists: at these sizes, a call to NumPy costs more than a loop."""
    links, slots = form.layout
    slots = np.column_stack([slots, np.full(len(slots), search.style)])
    topic = np.array([*search.topic, PAD])
    temperature, selection = max(search.temperature, COLDEST), search.selection
    # A row for each distinct text. A link to nothing reads the spare last column.
    texts = np.full((1, len(links) + 1), context.last)
    states, memory, scores = [form.start()], context.memory, [0.0]
    rows, weights = [0] * search.candidates, [0.0] * search.candidates

    for step, seen in enumerate(links):
        chances, memory = model.step(texts.take(seen, 1), slots[step], topic, memory)
        moves, masses, after = _extend(form, states, chances, rows, temperature, random)
        gains, count = {}, len(moves)
        for move, state in after.items():
            row, token = move
            gain = chances.item(move) + form.appeal.item(token)
            if form.finished(state):
                here = Context([part[:, row, None] for part in memory], token)
                yield Candidate(state, scores[row] + gain, step + 1, here)
                count -= moves.count(move)
            else:
                gains[move] = gain
        if not gains:
            return
        alive = [
            (move, weight + mass + selection * gains[move])
            for move, weight, mass in zip(moves, weights, masses, strict=True)
            if move in gains
        ]
        survivors, weights = _resample(alive, count, random)

        distinct: dict[Move, int] = {}
        rows = [distinct.setdefault(move, len(distinct)) for move in survivors]
        states = [after[move] for move in distinct]
        scores = [scores[move[0]] + gains[move] for move in distinct]
        parents, tokens = zip(*distinct, strict=True)
        if parents != tuple(range(len(texts))):
            kept = np.array(parents)
            texts, memory = texts.take(kept, 0), [part.take(kept, 1) for part in memory]
        texts[:, step] = tokens


def _extend[State](
    form: Form[State],
    states: Sequence[State],
    chances: Floats,
    rows: list[int],
    temperature: float,
    random: np.random.Generator,
) -> tuple[list[Move], list[float], dict[Move, State]]:
    """Each candidate's move, the log of the mass it was drawn from, and where the moves lead.

    A move that the form refuses leads nowhere. If it refuses them all, others are drawn.
    """
    biases, banned = zip(*map(form.choices, states), strict=True)
    forced, advance = isinstance(biases[0], int), form.advance
    while True:
        if forced:
            moves = [(row, biases[row]) for row in rows]
            masses = [chances.item(move) / temperature for move in moves]
        else:
            tokens, masses = _draw(_allowed(chances, biases, banned), rows, temperature, random)
            moves = list(zip(rows, tokens.tolist(), strict=True))
        tried = {move: 0 for move, mass in zip(moves, masses, strict=True) if mass > -math.inf}
        after = {m: state for m in tried if (state := advance(states[m[0]], m[1])) is not None}
        if after or forced or not tried:
            return moves, masses, after
        banned = tuple(
            [*earlier, *(token for row, token in tried if row == owner)]
            for owner, earlier in enumerate(banned)
        )


def _allowed(chances: Floats, biases: Sequence[Floats], banned: Sequence[Sequence[int]]) -> Floats:
    """Biased log-probabilities. A large vocabulary's are padded to whole blocks."""
    count, size = chances.shape
    allowed = np.empty((count, size if size <= FEW else size + -size % BLOCK), np.float32)
    allowed[:, :size], allowed[:, size:] = biases, -np.inf
    allowed[:, :size] += chances
    if any(banned):
        owners = np.arange(count).repeat(list(map(len, banned)))
        allowed[owners, np.fromiter(chain.from_iterable(banned), np.int64, len(owners))] = -np.inf
    return allowed


def _draw(
    allowed: Floats, rows: list[int], temperature: float, random: np.random.Generator
) -> tuple[Ids, list[float]]:
    """Each candidate's token, and the log of the mass that it was drawn from. Uses up `allowed`."""
    peaks, owners = allowed.max(axis=1).tolist(), np.array(rows)
    if temperature == COLDEST:
        return allowed.argmax(axis=1)[owners], [peaks[row] for row in rows]
    if max(map(abs, peaks)) > SAFE * temperature:
        allowed -= np.array([[peak if peak > -math.inf else 0] for peak in peaks], np.float32)
    else:
        peaks = [0] * len(peaks)
    allowed *= 1 / temperature
    odds = np.exp(allowed, out=allowed)
    if odds.shape[1] <= FEW:
        tokens, totals = _pick(odds.take(owners, 0), random)
    else:  # first a block, then a token in it: a running sum over the whole vocabulary is slow
        sums = (odds.reshape(-1, BLOCK) @ ONES).reshape(len(odds), -1)
        block, totals = _pick(sums.take(owners, 0), random)
        tokens = block * BLOCK + _pick(odds.reshape(len(odds), -1, BLOCK)[owners, block], random)[0]
    return tokens, [
        peaks[row] / temperature + math.log(total) if total else -math.inf
        for row, total in zip(rows, totals, strict=True)
    ]


def _pick(odds: Floats, random: np.random.Generator) -> tuple[Ids, list[float]]:
    """A column for each row, and the rows' sums."""
    running = np.add.accumulate(odds, 1, np.float64)
    totals = running[:, -1]
    marks = totals * random.random(len(odds))
    return (running > marks[:, None]).argmax(axis=1), totals.tolist()


def _resample(
    alive: list[tuple[Move, float]], count: int, random: np.random.Generator
) -> tuple[Sequence[Move], list[float]]:
    """Who goes on, and their weights. Redraws once half the weight is idle or one has died."""
    moves, weights = zip(*alive, strict=True)
    most = max(weights)
    shares = [math.exp(weight - most) for weight in weights]
    *edges, total = accumulate(shares)
    if len(alive) == count and math.sumprod(shares, shares) * count < 2 * total**2:
        return moves, list(weights)
    offset, stride = random.random(), total / count
    return [moves[bisect(edges, (offset + n) * stride)] for n in range(count)], [0.0] * count
