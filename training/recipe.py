"""Recipes: what to learn from, the model's size, and how to train it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from generator.errors import TijiError
from generator.text.languages import LanguageName
from generator.text.tokens import Tokenizer
from generator.validation import Strict, read_yaml, validate

RECIPES = Path(__file__).parent / "recipes"


class Size(Strict):
    embedding: PositiveInt
    hidden: PositiveInt
    layers: PositiveInt
    feedforward: NonNegativeInt = 0
    cell: Literal["lstm", "gru", "rnn"] = "lstm"
    plain: bool = False  # the textbook network, written with no rules


class Training(Strict):
    epochs: PositiveFloat
    batch_tokens: PositiveInt = 4096
    batch_texts: NonNegativeInt = 0  # above 0, a batch is this many texts or windows instead
    window: NonNegativeInt = 0  # above 0, the corpus is one long text, read this far at a time
    learning_rate: PositiveFloat
    matrix_optimizer: Literal["adamw", "muon", "adam"] = "adamw"
    decay_per_epoch: float = Field(0, ge=0, le=1)  # above 0, replaces warm-up and linear decay
    clip: PositiveFloat = 1
    weight_decay: NonNegativeFloat = 0.05
    dropout: float = Field(0, ge=0, lt=1)
    token_dropout: float = Field(0, ge=0, lt=1)
    weight_dropout: float = Field(0, ge=0, lt=1)  # of the recurrent weights
    warmup: float = Field(0.02, gt=0, lt=1)
    negatives: NonNegativeInt = 0
    mix: dict[str, NonNegativeFloat] = Field({"main": 1})
    final_mix: dict[str, NonNegativeFloat] = Field({"main": 1})
    final_share: float = Field(0, ge=0, le=1)
    title_rate: float = Field(0.3, ge=0, le=0.5)
    keyword_rate: float = Field(0.1, ge=0, le=0.5)
    style_rate: float = Field(0, ge=0, le=1)
    evaluations: PositiveInt = 20
    patience: PositiveInt = 1000
    seed: NonNegativeInt = 0


class Recipe(Strict):
    corpus: str | None = None  # a public corpus; None for the user's own files
    base: str | None = None  # the model to fine-tune; None to start afresh
    language: Literal["chinese"] | LanguageName = "chinese"
    tokenizer: Tokenizer = "character"
    vocabulary: PositiveInt = 6000
    validation_share: float = Field(0, ge=0, lt=1)  # of the training text, held out as well
    private: bool = False  # people's messages: never recited, and served only to an audience
    minutes: PositiveFloat | None = None  # of training, unless --minutes is given
    styles: tuple[str, ...] = ()
    model: Size | None = None  # None for the base's size
    training: Training

    @property
    def plain(self) -> bool:
        return self.model is not None and self.model.plain

    @classmethod
    def read(cls, path: Path, defaults: dict[str, Any], overrides: Iterable[str]) -> Self:
        """The recipe in a YAML file, with each `dotted.key=value` of `overrides` applied."""
        written = read_yaml(path)
        data = defaults | written
        if "training" in defaults:
            data["training"] = defaults["training"] | written["training"]
        for override in overrides:
            _assign(data, override)
        return validate(cls, data, f"recipe {path.stem}")


def _assign(data: dict[str, Any], override: str) -> None:
    key, equals, value = override.partition("=")
    *parents, last = key.split(".")
    try:
        for parent in parents:
            data = data.setdefault(parent, {})
        data[last] = yaml.safe_load(value)
    except AttributeError, TypeError, yaml.YAMLError:
        equals = ""
    if not equals:
        raise TijiError(f"Cannot apply --set {override}. An example: --set training.epochs=3")
