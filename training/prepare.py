"""From documents and a recipe to the files that the training loop reads."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

from generator import checkpoint
from generator.checkpoint import Checkpoint, Lexicon
from generator.chinese.script import HAN_RUN
from generator.chinese.shape import LINKS, style_slot
from generator.errors import TijiError
from generator.seen import Seen
from generator.vocabulary import UNKNOWN, Vocabulary
from training import chinese, embeddings
from training.core import files
from training.core.encoded import Encoded
from training.core.loop import Schedule
from training.core.model import Architecture, Network
from training.corpora.document import Document, Split
from training.recipe import Recipe, Training


def prepare(
    folder: Path, recipe: Recipe, documents: Sequence[Document], base: Checkpoint | None
) -> None:
    groups = list(dict.fromkeys(("main", *recipe.training.mix, *recipe.training.final_mix)))
    pieces = [piece for document in documents for piece in chinese.pieces(document)]
    pieces += list(chinese.short_forms(pieces, random.Random(0)))
    pieces = [piece for piece in pieces if piece.group in groups]

    known = (
        base.lexicon() if base else Lexicon(tokens=[], counts=[], shapes={}, styles=recipe.styles)
    )
    vocabulary = Vocabulary(known.tokens + chinese.new_tokens(pieces, recipe.vocabulary))
    corpus = chinese.encode(pieces, vocabulary, groups, known.styles)
    corpus.save(folder / files.CORPUS)
    lexicon = _counted(known, vocabulary, pieces)
    (folder / checkpoint.LEXICON).write_text(lexicon.model_dump_json(), "utf-8")

    seen = Seen.from_bytes(base.read(checkpoint.SEEN)) if base else Seen()
    lines = {line for document in documents for line in HAN_RUN.findall(document.text)}
    (folder / checkpoint.SEEN).write_bytes(seen.plus(lines).to_bytes())

    torch.manual_seed(recipe.training.seed)
    network = _grown(base, len(vocabulary)) if base else _fresh(recipe, lexicon, corpus)
    files.save_tensors(folder / files.INITIAL, network.state_dict())
    plan = {
        "architecture": asdict(network.size),
        "schedule": asdict(_schedule(recipe.training, groups)),
    }
    (folder / files.PLAN).write_text(json.dumps(plan))


def _counted(known: Lexicon, vocabulary: Vocabulary, pieces: Sequence[chinese.Piece]) -> Lexicon:
    main = [p for p in pieces if p.group == "main" and p.source.split == Split.TRAIN]
    ids = [token for piece in main for token in chinese.token_ids(piece, vocabulary)]
    counts = np.bincount(ids, minlength=len(vocabulary))
    counts[: len(known.counts)] += np.array(known.counts, int)
    shapes = Counter(piece.shape.name for piece in main)
    return Lexicon(
        tokens=list(vocabulary.tokens), counts=counts.tolist(), shapes=shapes, styles=known.styles
    )


def _fresh(recipe: Recipe, lexicon: Lexicon, corpus: Encoded) -> Network:
    if recipe.model is None:
        raise TijiError("A recipe needs `model`, or a `base` to fine-tune.")
    slots = style_slot("", lexicon.styles) + 1 + len(lexicon.styles)
    sizes = recipe.model.model_dump()
    network = Network(
        Architecture(vocabulary=len(lexicon.tokens), links=LINKS, slots=slots, **sizes)
    )
    # Starting from each token's frequency saves the first few hundred steps.
    network.bias.data = (torch.tensor(lexicon.counts) + 10.0).log().log_softmax(0)
    company = embeddings.from_company(corpus, *network.embedding.shape)
    network.embedding.data = 0.3 * network.embedding.data + 0.5 * company
    return network


def _grown(base: Checkpoint, size: int) -> Network:
    """The base's network. A new token starts as the unknown one, with a share of its chance."""
    weights = safetensors.torch.load(base.read(checkpoint.WEIGHTS))
    known = len(weights["bias"])
    rows = [*range(known), *[UNKNOWN] * (size - known)]
    weights["embedding"], weights["bias"] = weights["embedding"][rows], weights["bias"][rows]
    weights["bias"][known:] -= np.log1p(size - known)
    network = Network(Architecture(**base.manifest.architecture | {"vocabulary": size}))
    network.load_state_dict(weights)
    return network


def _schedule(training: Training, groups: Sequence[str]) -> Schedule:
    for key, mix in (("mix", training.mix), ("final_mix", training.final_mix)):
        if not mix.get("main"):
            raise TijiError(f"training.{key} must give `main` a weight above 0.")
    return Schedule(
        **training.model_dump(exclude={"mix", "final_mix", "title_rate", "keyword_rate"}),
        mix=[training.mix.get(group, 0) for group in groups],
        final_mix=[training.final_mix.get(group, 0) for group in groups],
        topic_rates=[training.title_rate, training.keyword_rate],
    )
