"""Test perplexity of each bundled model, beside a Kneser-Ney n-gram and its textbook form."""

import math
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks import ngram
from generator.model import Model
from generator.store import BUNDLED, Store
from training import corpora, scoring
from training.building import build
from training.corpora.document import Document, Split
from training.readers import reader_for
from training.recipe import Recipe
from training.runs import RESULT, Run

TEXTBOOK_MINUTES = 20
# Each model's longest n-gram, and the arguments that train its textbook form.
BASELINES = {
    "tiji": (4, f"textbook-poems --minutes {TEXTBOOK_MINUTES} --set vocabulary=6000"),
    "lyrics": (7, "textbook-lyrics"),
    "pinyin": (12, "textbook-pinyin"),
    "shakespeare": (9, ""),
    "shakespeare-words": (7, "textbook-shakespeare"),
}


def textbook(arguments: Sequence[str]) -> Model:
    """The finished run in the data folder, which is trained first if there is none."""
    name = arguments[0]
    if not any(Store().runs(name).glob(f"*/{RESULT}")):
        command = [Path(sys.executable).with_name("tiji-train"), "run", *arguments]
        subprocess.run(command, check=True, stdout=sys.stderr)
    return Model(name, build(Run.latest(name)))


def kneser_ney(model: Model, documents: Sequence[Document], longest: int) -> ngram.Tuned:
    """On the model's own tokens and training text. It is not charged for a poem's shape."""
    reader = reader_for(Recipe.model_validate(model.manifest.recipe))

    def texts(split: Split, *, main: bool = True) -> ngram.Texts:
        chosen = (d for d in documents if d.split == split and (d.group == "main") == main)
        return [model.vocabulary.encode(p.tokens) for d in chosen for p in reader.pieces(d)]

    trained = texts(Split.TRAIN), texts(Split.TRAIN, main=False)
    held = texts(Split.VALIDATION), texts(Split.TEST)
    return ngram.tuned(*trained, *held, len(model.vocabulary), longest)


def row(name: str, documents: Sequence[Document]) -> str:
    model, (longest, arguments) = Model(name, BUNDLED / name), BASELINES[name]
    validation, test = (
        [d for d in documents if d.split == split and d.group == "main"]
        for split in (Split.VALIDATION, Split.TEST)
    )
    ours, counted = scoring.score(model, test), kneser_ney(model, documents, longest)
    cells = [
        _cell(scoring.score(model, validation)["loss"]),
        _cell(ours["loss"]),
        f"{_cell(counted.test / ours['tokens'])}, order {counted.order}",
        "",
    ]
    if arguments:
        plain = textbook(arguments.split())
        # One that knows only its four lines must spell out every other word.
        unlike = plain.manifest.corpus_digest != model.manifest.corpus_digest
        cells[-1] = _cell(scoring.score(plain, test, charge_unknown=unlike)["loss"])
    return f"| `{name}` | {ours['tokens']:,} | {' | '.join(cells)} |"


def _cell(loss: float) -> str:
    return f"{math.exp(loss):.4g} ({loss:.3f})"


HEADER = (
    "| model | test tokens | validation | test | Kneser-Ney, test | textbook, test |\n"
    "|---|---|---|---|---|---|"
)

if __name__ == "__main__":
    print(HEADER)
    for chosen in sys.argv[1:] or BASELINES:
        corpus = Model(chosen, BUNDLED / chosen).manifest.recipe["corpus"]
        print(row(chosen, corpora.public(corpus)), flush=True)
