"""The writer for textbook models: it draws token after token, held to no rule."""

import unicodedata
from typing import Unpack

import numpy as np

from generator import bounds
from generator.model import Model
from generator.poem import Poem
from generator.prompt import Prompt, PromptOptions
from generator.sampler import Choices, Context, Search, read, sample
from generator.text.tokens import Running, tokenize
from generator.vocabulary import SPECIALS

USUAL_TOKENS = 50


class _Anything:
    """A state is the tokens so far."""

    def __init__(self, model: Model, length: int) -> None:
        self.layout = Running().layout(length)
        self.appeal = np.zeros(len(model.vocabulary), np.float32)

    def start(self) -> tuple[int, ...]:
        return ()

    def choices(self, tokens: tuple[int, ...]) -> Choices:
        return Choices(self.appeal, range(len(SPECIALS)))

    def advance(self, tokens: tuple[int, ...], token: int) -> tuple[int, ...]:
        return (*tokens, token)

    def finished(self, tokens: tuple[int, ...]) -> bool:
        return len(tokens) == len(self.layout.links)


class Plain:
    def __init__(self, model: Model) -> None:
        self.model = model

    def write(self, text: str = "", **options: Unpack[PromptOptions]) -> Poem:
        """`text`, and then `k` tokens, or `words` words and their gaps."""
        model, prompt = self.model, Prompt(text=unicodedata.normalize("NFC", text), **options)
        seed = bounds.any_seed(prompt.seed)
        search = Search(candidates=1, temperature=prompt.creativity, selection=0, style=0)
        tokens = tokenize(prompt.after + prompt.text, model.manifest.recipe["tokenizer"])
        context = read(model, model.vocabulary.encode(tokens), search, Context(model.start(1)))
        form = _Anything(model, prompt.k or 2 * (prompt.words or 0) or USUAL_TOKENS)
        drawn = sample(model, form, search, np.random.default_rng(seed), context)[0].state
        whole = (prompt.text + "".join(model.vocabulary.tokens[token] for token in drawn)).strip()
        lines = tuple(filter(None, whole.splitlines()))
        return Poem(
            text=whole, lines=lines, form="text", model=model.label, seed=seed, candidates=1
        )
