"""Chinese documents as the model sees them: shapes, topics, and the short forms cut from poems."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import batched, chain

import numpy as np

from generator.chinese.script import HAN, HAN_RUN, is_han
from generator.chinese.shape import LINKS, MAX_LINES, TOPIC_LENGTH, Kind, Shape, style_slot
from generator.vocabulary import END, Vocabulary
from training.core.encoded import Encoded
from training.corpora.document import Document, Split

FREE_LENGTH = 255
KEYWORD_COUNT = 20  # a pair of characters used this often is taken for a word
FREE = Shape(Kind.FREE)
ONLY_VERSE = re.compile(rf"[{HAN}\W]+")
# Where a line can be cut and leave a phrase. /couplet writes long clauses in such pieces.
PHRASES = (slice(2), slice(-3), slice(-3), slice(-3, None), slice(-5, None), slice(-1, None))


@dataclass(frozen=True, slots=True)
class Piece:
    """One training sequence."""

    shape: Shape
    text: str
    group: str
    source: Document


def pieces(document: Document) -> Iterator[Piece]:
    """Even lines of five or seven lose their punctuation; any other text stays as it is."""
    lines = HAN_RUN.findall(document.text)
    even = {len(line) for line in lines} in ({5}, {7}) and len(lines) % 2 == 0
    if even and document.group != "free" and ONLY_VERSE.fullmatch(document.text):
        for part in batched(lines, MAX_LINES, strict=False):
            yield _metrical(Kind.POEM if len(part) > 2 else Kind.EPIGRAPH, part, document)
    else:
        for start in range(0, len(document.text), FREE_LENGTH):
            yield Piece(FREE, document.text[start : start + FREE_LENGTH], document.group, document)


def _metrical(kind: Kind, lines: Sequence[str], source: Document) -> Piece:
    return Piece(Shape(kind, tuple(map(len, lines))), "".join(lines), source.group, source)


def short_forms(poems: Iterable[Piece], chance: random.Random) -> Iterator[Piece]:
    """Closing couplets as epigraphs, and the parallel couplets of 律诗 as 对联."""
    for poem in poems:
        if poem.shape.kind is not Kind.POEM or poem.source.split != Split.TRAIN:
            continue
        width = poem.shape.widths[0]
        lines = ["".join(line) for line in batched(poem.text, width, strict=True)]
        share = 1 if poem.source.style else 0.25
        if len(lines) in (4, 8) and chance.random() < share:
            yield replace(_metrical(Kind.EPIGRAPH, lines[-2:], poem.source), group="epigraph")
        if len(lines) == 8 and chance.random() < share:
            couplet = _couplet(lines[2:4], lines[4:6], chance)
            yield replace(_metrical(Kind.COUPLET, couplet, poem.source), group="couplet")


def _couplet(first: list[str], second: list[str], chance: random.Random) -> list[str]:
    pairs = chance.sample([first, second], chance.choice((1, 2)))
    order = -1 if chance.random() < 0.25 else 1  # a user may bring the lower line
    lines = []
    for pair in pairs:
        cut = chance.choice(PHRASES) if chance.random() < 0.4 else slice(None)
        lines += [line[cut] for line in pair[::order]]
    return lines


def new_tokens(corpus: Sequence[Piece], most: int) -> list[str]:
    """The commonest Han characters of the main training text, and the free text's other marks."""
    trained = [piece for piece in corpus if piece.source.split == Split.TRAIN]
    main = Counter("".join(piece.text for piece in trained if piece.group == "main"))
    free = Counter("".join(piece.text for piece in trained if piece.shape is FREE))
    han = [token for token, _ in main.most_common() if is_han(token)]
    return han[:most] + [token for token, _ in free.most_common() if not is_han(token)][:most]


def token_ids(piece: Piece, vocabulary: Vocabulary) -> list[int]:
    return vocabulary.encode(piece.text) + [END] * (piece.shape is FREE)


def _words(piece: Piece) -> list[str]:
    """The pairs of characters that the metre makes likely to be words."""
    lines = HAN_RUN.findall(piece.source.text)[:8]
    return [word for line in lines if len(line) > 3 for word in (line[:2], line[-2:], line[2:-3])]


def _topics(corpus: Sequence[Piece], vocabulary: Vocabulary, chance: random.Random) -> np.ndarray:
    """For each piece, its title and up to three of its own words."""
    counts = Counter(chain.from_iterable(map(_words, corpus)))
    topics = np.zeros((len(corpus), 2, TOPIC_LENGTH), np.int32)
    for row, piece in zip(topics, corpus, strict=True):
        words = [w for w in _words(piece) if w and counts[w] >= KEYWORD_COUNT and w in piece.text]
        keywords = "".join(chance.sample(words, min(len(words), chance.randint(1, 3))))
        for choice, text in zip(row, (piece.source.title, keywords), strict=True):
            known = [token for token in dict.fromkeys(text) if token in vocabulary][:TOPIC_LENGTH]
            choice[: len(known)] = vocabulary.encode(known)
    return topics


def encode(
    corpus: Sequence[Piece], vocabulary: Vocabulary, groups: Sequence[str], styles: tuple[str, ...]
) -> Encoded:
    texts = [token_ids(piece, vocabulary) for piece in corpus]
    steps = max(map(len, texts))
    shapes = {shape: row for row, shape in enumerate(dict.fromkeys(p.shape for p in corpus))}
    links = np.full((len(shapes), steps, LINKS), -1, np.int16)
    slots = np.zeros((len(shapes), steps, 2), np.int16)
    for shape, row in shapes.items():
        layout = shape.layout(steps)
        links[row, : len(layout.links)], slots[row, : len(layout.slots)] = layout
    token_type = np.min_scalar_type(len(vocabulary))
    return Encoded(
        tokens=np.fromiter(chain.from_iterable(texts), token_type),
        lengths=np.array([len(text) for text in texts], np.int32),
        splits=np.array([piece.source.split for piece in corpus], np.int8),
        groups=np.array([groups.index(piece.group) for piece in corpus], np.int8),
        layouts=np.array([shapes[piece.shape] for piece in corpus], np.int16),
        styles=np.array([style_slot(piece.source.style, styles) for piece in corpus], np.int16),
        topics=_topics(corpus, vocabulary, random.Random(0)).astype(token_type),
        links=links,
        slots=slots,
        no_style=np.array(style_slot(None, styles)),
    )
