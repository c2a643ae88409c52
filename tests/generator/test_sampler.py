"""The sampler against a model whose probabilities are known."""

from collections import Counter

import numpy as np
import pytest

from generator.layout import Layout
from generator.sampler import Choices, DeadEndError, Search, sample

# Row: the last token (0 at the start). Token 3 follows 2 far more readily than it follows 1.
CHAIN = np.array(
    [[0, 0.7, 0.2, 0.1], [0, 0.5, 0.49, 0.01], [0, 0.05, 0.05, 0.9], [0, 0.5, 0.49, 0.01]]
)


class Chain:
    def start(self, batch):
        return [np.zeros((1, batch, 1), np.float32)]

    def step(self, tokens, slots, topic, state):
        return np.log(CHAIN[tokens[:, 0]] + 1e-30).astype(np.float32), state


class Masks:
    def __init__(self, *allowed, refused=()):
        self.allowed, self.refused = allowed, refused
        self.layout = Layout(np.arange(len(allowed))[:, None] - 1, np.zeros((len(allowed), 1), int))
        self.appeal = np.zeros(4, np.float32)

    def start(self):
        return ()

    def choices(self, text):
        return Choices(np.where(np.isin(range(4), self.allowed[len(text)]), 0, -np.inf).astype("f"))

    def advance(self, text, token):
        return None if token in self.refused else (*text, token)

    def finished(self, text):
        return len(text) == len(self.allowed)


def run(form, candidates=1, temperature=1.0, seed=0, model=None):
    search = Search(candidates=candidates, temperature=temperature, selection=0, style=0)
    random = np.random.default_rng(seed)
    return [found.state for found in sample(model or Chain(), form, search, random)]


@pytest.mark.parametrize(("temperature", "share"), [(1, 0.7 / 0.9), (0.5, 0.49 / 0.53), (0, 1)])
def test_draws_follow_the_masked_and_tempered_probabilities(temperature, share):
    drawn = Counter(run(Masks([1, 2]), temperature=temperature, seed=s)[0] for s in range(1000))
    assert drawn.keys() <= {(1,), (2,)}
    assert drawn[(1,)] / 1000 == pytest.approx(share, abs=0.04)


def test_candidates_that_lead_into_a_forced_token_take_over():
    finished = run(Masks([1, 2, 3], [3], [1, 2]), candidates=64)
    assert finished[0] == (2, 3, 1)
    assert [text for text in finished if text[0] == 2] == finished[:2]


def test_a_refused_token_is_drawn_again_even_when_greedy():
    assert run(Masks([1, 2, 3], refused=[1]), temperature=0) == [(2,)]


def test_no_way_on_is_an_error():
    with pytest.raises(DeadEndError):
        run(Masks([1, 2], refused=[1, 2]), candidates=8)


class Fixed(Chain):
    """Gives every row the same chances, and notes how many rows each step had."""

    def __init__(self, size, chances):
        self.chances, self.rows = np.full(size, 1e-30), []
        self.chances[list(chances)] = list(chances.values())

    def step(self, tokens, slots, topic, state):
        self.rows.append(len(tokens))
        return np.log(self.chances).astype(np.float32)[None].repeat(len(tokens), 0), state


class Biased(Masks):
    def __init__(self, size, bias=0, banned=(), steps=1):
        super().__init__(*[()] * steps)
        self.appeal = np.zeros(size, np.float32)
        self.choice = Choices(self.appeal + bias, banned)

    def choices(self, text):
        return self.choice


@pytest.mark.parametrize("size", [100, 192, 1001])
@pytest.mark.parametrize("bias", [0, -500, 500])
def test_draws_are_true_for_any_size_of_vocabulary_and_of_bias(size, bias):
    model = Fixed(size, {0: 0.1, 5: 0.5, 63: 0.05, 64: 0.15, size - 1: 0.2})
    drawn = Counter(run(Biased(size, bias, [5]), seed=s, model=model)[0][0] for s in range(1000))
    shares = {token: count / 1000 for token, count in drawn.items()}
    assert shares == pytest.approx({0: 0.2, 63: 0.1, 64: 0.3, size - 1: 0.4}, abs=0.04)


@pytest.mark.parametrize("size", [4, 1001])
def test_candidates_with_the_same_text_share_a_row(size):
    model = Fixed(size, {1: 0.5, 2: 0.5})
    assert len(run(Biased(size, steps=3), candidates=200, model=model)) == 8
    assert model.rows == [1, 2, 4]


@pytest.mark.parametrize("size", [4, 1001])
def test_a_mask_that_leaves_nothing_is_an_error(size):
    with pytest.raises(DeadEndError):
        run(Biased(size, -np.inf), candidates=8, model=Fixed(size, {1: 1}))
