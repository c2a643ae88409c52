"""Shuffled pairs of poems for a blind reader, and the win rates from the reader's answers."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import typer

from benchmarks.prompts import HEADS
from generator import Poet, check
from generator.chinese import taste
from generator.chinese.script import HAN_RUN
from training.corpora import tang_song
from training.corpora.document import Split

PAIRS = 60
app = typer.Typer(help=__doc__)


def _against_plain(poet: Poet) -> Iterator[tuple[str, str, str]]:
    """The same model and masks, drawing one candidate."""
    for seed, heads in enumerate(random.Random(0).sample([h for h in HEADS if len(h) < 5], PAIRS)):
        with patch.object(taste, "CANDIDATES", 1):
            plain = poet.acrostic(heads, seed=seed)
        yield "plain masked sampling", poet.acrostic(heads, seed=seed).text, plain.text


def _against_song(poet: Poet) -> Iterator[tuple[str, str, str]]:
    """Regulated quatrains of the test split, each against our acrostic on its first characters."""
    held = (poem.text for poem in tang_song.song() if HAN_RUN.match(poem.text))
    held = (t for t in held if tang_song.split_of(HAN_RUN.findall(t)[0]) == Split.TEST)
    real = [t for t in held if tang_song.CLEAN.fullmatch(t) and len(t) in (24, 32)]
    real = [text for text in dict.fromkeys(real) if check(text).form == "jueju"]
    for seed, text in enumerate(random.Random(0).sample(real, PAIRS)):
        lines = HAN_RUN.findall(text)
        ours = poet.acrostic("".join(line[0] for line in lines), length=len(lines[0]), seed=seed)
        yield "Song quatrains", ours.text, text


@app.command()
def write(pairs: Path, key: Path) -> None:
    """Writes the pairs for the reader, and the key that the reader must not see."""
    poet, chance = Poet(), random.Random(0)
    trials = [*_against_plain(poet), *_against_song(poet)]
    chance.shuffle(trials)
    shown, answers = [], []
    for number, (rival, *poems) in enumerate(trials, 1):
        ours = chance.choice("AB")
        first, second = (" ".join(HAN_RUN.findall(p)) for p in poems[:: 1 if ours == "A" else -1])
        shown.append(f"{number}\nA {first}\nB {second}\n")
        answers.append((rival, ours))
    pairs.write_text("\n".join(shown), "utf-8")
    key.write_text(json.dumps(answers))


@app.command()
def score(answers: Path, key: Path) -> None:
    """ANSWERS has a line for each pair, in order, that ends with the better poem's letter."""
    chosen = [line.strip()[-1] for line in answers.read_text("utf-8").splitlines()]
    trials = zip(json.loads(key.read_bytes()), chosen, strict=True)
    wins = Counter[str]()
    for (rival, ours), choice in trials:
        wins[rival] += choice == ours
    for rival, count in wins.items():
        print(f"against {rival}: {count / PAIRS:.0%} ({count} of {PAIRS})")


if __name__ == "__main__":
    app()
