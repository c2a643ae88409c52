"""Running text as the model sees it, and the word lists that its writer is held to."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from generator.text.languages import Language
from generator.text.tokens import Running, Tokenizer, fingerprint, tokenize
from training.corpora.document import Document
from training.pieces import Piece

PIECE = re.compile(r".{1,199}(?:\n|\Z)|.{1,200}", re.DOTALL)  # whole lines, where they fit
CLOSING_SHARE = 0.5


@dataclass
class TextReader:
    language: Language
    tokenizer: Tokenizer
    unbroken: bool  # one long text, trained in windows, and not many short ones
    links = 1
    places = 0

    def pieces(self, document: Document) -> Iterator[Piece]:
        text = self._text(document)
        for part in [text] if self.unbroken else PIECE.findall(text):
            tokens = part if self.tokenizer == "character" else tokenize(part, self.tokenizer)
            yield Piece(Running(), tokens, document.group, document)

    def extras(self, pieces: Sequence[Piece]) -> Iterable[Piece]:
        return ()

    def new_tokens(self, trained: Sequence[Piece], most: int) -> list[str]:
        counts = Counter(token for piece in trained for token in piece.tokens)
        return [token for token, _ in counts.most_common(most)]

    def topics(
        self, pieces: Sequence[Piece], chance: random.Random
    ) -> Iterator[Sequence[Sequence[str]]]:
        for piece in pieces:
            words = self.language.word.findall("".join(piece.tokens))
            # A Korean word's stem is its first syllable or two; the rest is grammar.
            stems = (
                word[:2] for word in chance.sample(words, min(len(words), chance.randint(1, 2)))
            )
            yield (), "".join(stems)

    def quotations(self, document: Document) -> Iterable[str]:
        lines = [self.language.word.findall(line) for line in document.text.splitlines()]
        words, run = [word for line in lines for word in line], self.language.quotation
        yield from map(fingerprint, lines)
        yield from (fingerprint(words[at : at + run]) for at in range(len(words) - run + 1))

    def size(self, document: Document) -> int:
        return len(tokenize(self._text(document), self.tokenizer))

    def _text(self, document: Document) -> str:
        return document.text if document.text.endswith("\n") else document.text + "\n"

    def words(self, documents: Iterable[Document]) -> dict[str, int]:
        """How often each word is used. A single novel's, mostly names, are left out."""
        counts, sources = Counter[str](), defaultdict(set)
        for document in documents:
            for word in self.language.word.findall(document.text):
                counts[word] += 1
                sources[word].add(document.title if document.group == "novel" else None)
        return {w: n for w, n in counts.items() if None in sources[w] or len(sources[w]) > 2}

    def endings(self, documents: Iterable[Document]) -> list[str]:
        """The last two characters of words that usually close a line or a sentence."""
        everywhere, closing = Counter[str](), Counter[str]()
        for line in (line for document in documents for line in document.text.splitlines()):
            ends = [word[-2:] for word in self.language.word.findall(line)]
            everywhere.update(ends)
            closing.update(ends[-1:])
        return sorted(
            end for end, n in closing.items() if n >= CLOSING_SHARE * (everywhere[end] + 4)
        )
