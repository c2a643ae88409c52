"""From documents and a recipe to the files that the training loop reads."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

from generator import checkpoint
from generator.checkpoint import Checkpoint, Lexicon
from generator.errors import TijiError
from generator.seen import Seen
from generator.vocabulary import UNKNOWN, Vocabulary
from training import embeddings, privacy
from training.core import files
from training.core.encoded import Encoded
from training.core.loop import Schedule
from training.core.model import Architecture, Network, build
from training.corpora.document import Document, Split
from training.pieces import Piece, Reader, encode
from training.readers import reader_for
from training.recipe import Recipe, Training
from training.text import TextReader


def prepare(
    folder: Path, recipe: Recipe, documents: Sequence[Document], base: Checkpoint | None
) -> None:
    groups = list(dict.fromkeys(("main", *recipe.training.mix, *recipe.training.final_mix)))
    reader = reader_for(recipe)
    pieces = [piece for document in documents for piece in reader.pieces(document)]
    pieces = [piece for piece in (*pieces, *reader.extras(pieces)) if piece.group in groups]
    trained = [piece for piece in pieces if piece.source.split == Split.TRAIN]

    known = (
        base.lexicon() if base else Lexicon(tokens=[], counts=[], shapes={}, styles=recipe.styles)
    )
    vocabulary = Vocabulary(known.tokens + reader.new_tokens(trained, recipe.vocabulary))
    steps = recipe.training.window or max(len(piece.tokens) for piece in pieces)
    corpus = encode(reader, pieces, vocabulary, groups, known.styles, steps)
    corpus.save(folder / files.CORPUS)
    lexicon = _counted(known, vocabulary, trained)
    if isinstance(reader, TextReader):
        learned = [document for document in documents if document.split == Split.TRAIN]
        lexicon = _with_words(lexicon, reader, learned, private=recipe.private)
    (folder / checkpoint.LEXICON).write_text(lexicon.model_dump_json(), "utf-8")

    seen = Seen.from_bytes(base.read(checkpoint.SEEN)) if base else Seen()
    quotations = {text for document in documents for text in reader.quotations(document)}
    if recipe.private:
        quotations |= privacy.runs(documents, recipe.language)
    (folder / checkpoint.SEEN).write_bytes(seen.plus(quotations).to_bytes())

    torch.manual_seed(recipe.training.seed)
    network = _grown(base, len(vocabulary)) if base else _fresh(recipe, reader, lexicon, corpus)
    files.save_tensors(folder / files.INITIAL, network.state_dict())
    plan = {
        "architecture": asdict(network.size),
        "schedule": asdict(_schedule(recipe.training, groups)),
    }
    (folder / files.PLAN).write_text(json.dumps(plan))


def _counted(known: Lexicon, vocabulary: Vocabulary, trained: Sequence[Piece]) -> Lexicon:
    main = [piece for piece in trained if piece.group == "main"]
    counts = Counter(token for piece in main for token in vocabulary.encode(piece.tokens))
    counts.update(dict(enumerate(known.counts)))
    return known.model_copy(
        update={
            "tokens": list(vocabulary.tokens),
            "counts": [counts[token] for token in range(len(vocabulary))],
            "shapes": dict(Counter(piece.plan.name for piece in main)),
        }
    )


def _with_words(
    lexicon: Lexicon, reader: TextReader, trained: Sequence[Document], *, private: bool
) -> Lexicon:
    found = privacy.words(trained, reader.language) if private else reader.words(trained)
    words = Counter(lexicon.words) + Counter(found)
    endings = sorted({*lexicon.endings, *reader.endings(trained)})
    return lexicon.model_copy(update={"words": dict(sorted(words.items())), "endings": endings})


def _fresh(recipe: Recipe, reader: Reader, lexicon: Lexicon, corpus: Encoded) -> Network:
    if recipe.model is None:
        raise TijiError("A recipe needs `model`, or a `base` to fine-tune.")
    slots = reader.places + 2 + len(lexicon.styles)
    sizes = recipe.model.model_dump()
    network = build(
        Architecture(vocabulary=len(lexicon.tokens), links=reader.links, slots=slots, **sizes)
    )
    if recipe.plain:
        return network
    # Starting from each token's frequency saves the first few hundred steps.
    network.bias.data = (torch.tensor(lexicon.counts) + 10.0).log().log_softmax(0)
    company = embeddings.from_company(corpus, *network.embedding.shape)
    network.embedding.data = 0.3 * network.embedding.data + 0.5 * company
    return network


def _grown(base: Checkpoint, size: int) -> Network:
    """The base's network. A new token starts as the unknown one, with a share of its chance."""
    if base.manifest.architecture["plain"]:
        raise TijiError("A textbook model cannot be fine-tuned.")
    weights = safetensors.torch.load(base.read(checkpoint.WEIGHTS))
    known = len(weights["bias"])
    rows = [*range(known), *[UNKNOWN] * (size - known)]
    weights["embedding"], weights["bias"] = weights["embedding"][rows], weights["bias"][rows]
    weights["bias"][known:] -= np.log1p(size - known)
    network = build(replace(Architecture(**base.manifest.architecture), vocabulary=size))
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
