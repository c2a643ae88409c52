"""Korean lyrics beside the corpus's own verse, as the Kiwi morphological analyser reads them."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mean

from kiwipiepy import Kiwi

from benchmarks.prompts import LISTS
from generator import Writer
from training.corpora import korean
from training.corpora.document import Split

TAKES = 3


def row(kiwi: Kiwi, name: str, lines: Sequence[str]) -> str:
    analyses = [kiwi.analyze(line)[0] for line in lines]
    known = mean(not any(token.oov for token in tokens) for tokens, _ in analyses)
    # A final or connective ending, or the polite 요.
    closed = mean(t[-1].tag in ("EF", "EC") or t[-1].form == "요" for t, _ in analyses)
    score = sum(score for _, score in analyses) / sum(len(tokens) for tokens, _ in analyses)
    return f"| {name} | {len(lines)} | {known:.1%} | {closed:.1%} | {score:.2f} |"


def main() -> None:
    writer, kiwi, corpus = Writer("lyrics"), Kiwi(), korean.load()
    poems = [writer.write(word, seed=n) for n, word in enumerate(LISTS["korean"] * TAKES)]
    ours = [line for poem in poems for line in poem.lines]
    held = [d for d in corpus if d.group == "main" and d.split == Split.TEST]
    print("| text | lines | no unknown morpheme | ends a clause | log-probability a morpheme |")
    print("|---|---|---|---|---|")
    print(row(kiwi, "`/lyrics`", ours))
    print(row(kiwi, "held-out verse", [line for d in held for line in d.text.splitlines()]))

    known = {line for document in corpus for line in document.text.splitlines()}
    print(f"\nLines copied from the corpus: {sum(line in known for line in ours)} of {len(ours)}")
    greedy = [writer.write(word, words=200, creativity=0) for word in LISTS["korean"][:5]]
    runs = [list(pairwise(poem.text.split())) for poem in greedy]
    repeats = sum(len(run) - len(set(run)) for run in runs)
    print(f"Repeated pairs of words at creativity=0 words=200: {repeats} of {sum(map(len, runs))}")


if __name__ == "__main__":
    main()
