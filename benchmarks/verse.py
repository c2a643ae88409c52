"""Chinese verse: perplexity, form, novelty, variety, topics, and the checker on an anthology."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from benchmarks import perplexity
from benchmarks.judge import nearest
from benchmarks.prompts import HEADS, LISTS
from generator import Poem, Poet, check
from generator.chinese.script import HAN_RUN
from generator.model import Model
from generator.store import BUNDLED
from training.corpora import tang_song
from training.corpora.document import Document

REGULATED = ("jueju", "xiaolu", "lushi", "pailu")
REQUESTS = 100  # over which variety is measured

type Rows = Iterator[tuple[str, str]]


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count} of {total})"


def pairs(poem: Poem) -> set[str]:
    return {line[at : at + 2] for line in poem.lines for at in range(len(line) - 1)}


def form(poet: Poet, poems: Sequence[Poem]) -> Rows:
    yield "regulated, heads first", share(sum(p.form in REGULATED for p in poems), len(poems))
    short = [heads for heads in HEADS if len(heads) == 4]
    for hide in ("middle", "stair", "tail"):
        hidden = [poet.acrostic(heads, hide=hide, seed=n) for n, heads in enumerate(short)]
        yield (
            f"regulated, `hide={hide}`",
            share(sum(p.form in REGULATED for p in hidden), len(short)),
        )


def novelty(poems: Sequence[Poem], corpus: Sequence[Document]) -> Rows:
    """Against the corpus itself, and not the filter that the writer consults."""
    known = {line for document in corpus for line in HAN_RUN.findall(document.text)}
    lines = [line for poem in poems for line in poem.lines]
    yield "lines copied from the corpus", share(sum(line in known for line in lines), len(lines))


def variety(poet: Poet, poems: Sequence[Poem]) -> Rows:
    chosen = random.Random(0).sample(range(len(poems)), REQUESTS)
    word, uses = Counter(pair for n in chosen for pair in sorted(pairs(poems[n]))).most_common(1)[0]
    yield f"poems with the commonest pair of characters, {word}", share(uses, REQUESTS)
    takes = [(poems[n], poet.acrostic(HEADS[n], seed=n + 1, unlike=poems[n].lines)) for n in chosen]
    common = sum(len(pairs(first) & pairs(second)) for first, second in takes)
    yield "pairs that `/again` repeats", share(common, sum(len(pairs(p)) for _, p in takes))


def topics(poet: Poet) -> Rows:
    names = LISTS["topics"]
    for label, heads in (("no heads", [""] * 10), ("a name as heads", LISTS["names"][12:22])):
        asked = list(product(names, heads))
        poems = [
            poet.acrostic(head, topic=topic, seed=n) if head else poet.poem(topic=topic, seed=n)
            for n, (topic, head) in enumerate(asked)
        ]
        guesses = nearest([poem.text for poem in poems], names)
        right = sum(guess == topic for guess, (topic, _) in zip(guesses, asked, strict=True))
        yield f"topic found among ten, {label}", share(right, len(asked))


def anthology() -> Rows:
    """The poems of 唐诗三百首 that have the shape of 绝句 or 律诗."""
    reports = []
    for poem in tang_song.anthology():
        lines = HAN_RUN.findall(tang_song.NOTE.sub("", poem.text))
        if len(lines) in (4, 8) and set(map(len, lines)) in ({5}, {7}):
            reports.append(check(" ".join(lines)))
    yield "唐诗三百首: pass `/check`", share(sum(not r.faults for r in reports), len(reports))
    oblique = [r for r in reports if not all(r.book.level_groups(x[-1]) for x in r.lines[1::2])]
    yield "唐诗三百首: fail, with oblique rhymes", str(sum(bool(r.faults) for r in oblique))
    others = [r for r in reports if r.faults and r not in oblique]
    rules = Counter(rule for r in others for rule in sorted({fault.rule for fault in r.faults}))
    causes = ", ".join(f"{rule} {count}" for rule, count in rules.most_common())
    yield "唐诗三百首: fail, with level rhymes", f"{len(others)} (by rule: {causes})"


def main() -> None:
    poet, corpus = Poet(Model("tiji", BUNDLED / "tiji")), tang_song.load()
    poems = [poet.acrostic(heads, seed=n) for n, heads in enumerate(HEADS)]
    print("| measure | result |\n|---|---|")
    for rows in (form(poet, poems), novelty(poems, corpus), variety(poet, poems), topics(poet)):
        for cells in rows:
            print("| {} | {} |".format(*cells), flush=True)
    for cells in anthology():
        print("| {} | {} |".format(*cells), flush=True)
    print(f"\n{perplexity.HEADER}\n{perplexity.row('tiji', corpus)}")


if __name__ == "__main__":
    main()
