"""Chinese documents as the model sees them: shapes, topics, and the short forms cut from poems."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched, chain

from generator.chinese.script import HAN, HAN_RUN, is_han
from generator.chinese.shape import LINKS, MAX_LINES, SLOTS, Kind, Shape
from generator.vocabulary import END, SPECIALS
from training.corpora.document import Document, Split
from training.pieces import Piece

FREE_LENGTH = 255
KEYWORD_COUNT = 20  # a pair of characters used this often is taken for a word
FREE = Shape(Kind.FREE)
ONLY_VERSE = re.compile(rf"[{HAN}\W]+")
# Where a line can be cut and leave a phrase. /couplet writes long clauses in such pieces.
PHRASES = (slice(2), slice(-3), slice(-3), slice(-3, None), slice(-5, None), slice(-1, None))


@dataclass
class ChineseReader:
    punctuated: bool  # all text stays as it is, as the textbook has it
    links = LINKS
    places = SLOTS

    def pieces(self, document: Document) -> Iterator[Piece]:
        """Even lines of five or seven lose their punctuation; any other text stays as it is."""
        lines = HAN_RUN.findall(document.text)
        even = {len(line) for line in lines} in ({5}, {7}) and len(lines) % 2 == 0
        metrical = even and not self.punctuated and document.group != "free"
        if metrical and ONLY_VERSE.fullmatch(document.text):
            for part in batched(lines, MAX_LINES, strict=False):
                yield _metrical(Kind.POEM if len(part) > 2 else Kind.EPIGRAPH, part, document)
        else:
            for part in batched(document.text, FREE_LENGTH, strict=False):
                yield Piece(FREE, (*part, SPECIALS[END]), document.group, document)

    def extras(self, pieces: Sequence[Piece]) -> Iterator[Piece]:
        """Closing couplets as epigraphs, and the parallel couplets of 律诗 as 对联."""
        chance = random.Random(0)
        for piece in pieces:
            shape, source = piece.plan, piece.source
            if (
                not isinstance(shape, Shape)
                or shape.kind is not Kind.POEM
                or source.split != Split.TRAIN
            ):
                continue
            lines = ["".join(line) for line in batched(piece.tokens, shape.widths[0], strict=True)]
            share = 1 if source.style else 0.25
            if len(lines) in (4, 8) and chance.random() < share:
                yield replace(_metrical(Kind.EPIGRAPH, lines[-2:], source), group="epigraph")
            if len(lines) == 8 and chance.random() < share:
                couplet = _couplet(lines[2:4], lines[4:6], chance)
                yield replace(_metrical(Kind.COUPLET, couplet, source), group="couplet")

    def new_tokens(self, trained: Sequence[Piece], most: int) -> list[str]:
        """The commonest Han characters of the main text, and the free text's other marks."""
        main = Counter(chain.from_iterable(p.tokens for p in trained if p.group == "main"))
        free = Counter(chain.from_iterable(p.tokens for p in trained if p.plan is FREE))
        han = [token for token, _ in main.most_common() if is_han(token)]
        others = [token for token, _ in free.most_common() if not is_han(token)]
        return [*han[:most], *others[:most], "，", "。"]

    def topics(
        self, pieces: Sequence[Piece], chance: random.Random
    ) -> Iterator[Sequence[Sequence[str]]]:
        counts = Counter(chain.from_iterable(map(_words, pieces)))
        for piece in pieces:
            text = "".join(piece.tokens)
            words = [w for w in _words(piece) if w and counts[w] >= KEYWORD_COUNT and w in text]
            yield (
                piece.source.title,
                "".join(chance.sample(words, min(len(words), chance.randint(1, 3)))),
            )

    def quotations(self, document: Document) -> Iterable[str]:
        return HAN_RUN.findall(document.text)

    def size(self, document: Document) -> int:
        return sum(map(len, HAN_RUN.findall(document.text)))


def _metrical(kind: Kind, lines: Sequence[str], source: Document) -> Piece:
    return Piece(Shape(kind, tuple(map(len, lines))), "".join(lines), source.group, source)


def _couplet(first: list[str], second: list[str], chance: random.Random) -> list[str]:
    pairs = chance.sample([first, second], chance.choice((1, 2)))
    order = -1 if chance.random() < 0.25 else 1  # a user may bring the lower line
    lines = []
    for pair in pairs:
        cut = chance.choice(PHRASES) if chance.random() < 0.4 else slice(None)
        lines += [line[cut] for line in pair[::order]]
    return lines


def _words(piece: Piece) -> list[str]:
    """The pairs of characters that the metre makes likely to be words."""
    lines = HAN_RUN.findall(piece.source.text)[:8]
    return [word for line in lines if len(line) > 3 for word in (line[:2], line[-2:], line[2:-3])]
