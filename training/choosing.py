"""From what the operator asked for to a recipe and its documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generator.checkpoint import Checkpoint, Manifest
from generator.errors import TijiError
from generator.store import Store
from training import corpora, own
from training.corpora.document import Document, hold_out
from training.recipe import RECIPES, Recipe

NEAREST = {"chinese": "tiji", "korean": "lyrics", "english": "shakespeare"}
BATCHES_AN_EPOCH = 40


@dataclass(frozen=True, kw_only=True)
class Order:
    name: str
    paths: Sequence[Path] = ()
    chat: str | None = None
    recipe: Path | None = None
    overrides: Sequence[str] = ()
    private: bool = False


def choose(order: Order, store: Store) -> tuple[Recipe, list[Document]]:
    if not order.paths:
        recipe = _written(order, store, order.recipe or RECIPES / f"{order.name}.yaml")
        if not recipe.corpus:
            raise TijiError("The recipe names no corpus. Give --corpus FILE.")
        documents = corpora.public(recipe.corpus)
    else:
        corpus = own.read(order.paths, chat=order.chat)
        recipe = _for_own_text(order, store, corpus)
        if recipe.language != corpus.language:
            corpus = own.read(order.paths, recipe.language, order.chat)
        documents = corpus.split()
    if recipe.private and (recipe.plain or store.bundled(order.name)):
        raise TijiError(
            "A model of people's messages serves only its audience, so it can be neither a "
            "textbook model nor a bundled one's next version. Give it a name of its own."
        )
    return recipe, hold_out(documents, recipe.validation_share)


def _for_own_text(order: Order, store: Store, corpus: own.Corpus) -> Recipe:
    base = NEAREST.get(corpus.language)
    if store.bundled(order.name) or (
        store.versions(order.name) and _live(store, order.name).language == corpus.language
    ):
        base = order.name
    defaults: dict[str, Any] = {"language": corpus.language}
    if not order.recipe:
        batch = min(max(corpus.characters // BATCHES_AN_EPOCH // 256 * 256, 512), 4096)
        defaults |= {"base": base, "training": {"batch_tokens": batch}}
    file = order.recipe or RECIPES / ("fine-tune.yaml" if base else "afresh.yaml")
    recipe = _written(order, store, file, defaults)
    private = recipe.private or corpus.private or order.private
    return recipe.model_copy(update={"corpus": None, "private": private})


def _written(
    order: Order, store: Store, file: Path, defaults: dict[str, Any] | None = None
) -> Recipe:
    if file.parent == RECIPES and not file.exists():
        raise TijiError(
            f"There is no recipe named {file.stem}. Give --corpus FILE or --recipe FILE."
        )
    recipe = Recipe.read(file, defaults or {}, order.overrides)
    if not recipe.base:
        return recipe
    if recipe.model:
        raise TijiError("A fine-tuned model has its base's size. To start afresh: --set base=null")
    base = _live(store, recipe.base)
    inherited = {key: base.recipe[key] for key in ("language", "tokenizer")}
    return recipe.model_copy(update=inherited | {"private": recipe.private or base.private})


def _live(store: Store, name: str) -> Manifest:
    return Checkpoint(store.live(name)).manifest
