"""Splits a long reply as a platform counts it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from bot.messages import Span


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def split(spans: Sequence[Span], limit: int, cost: Callable[[Span], int]) -> Iterator[list[Span]]:
    """Messages that each cost at most `limit`, cut after a line where there is one.

    `cost` is asked about single characters, and their sum must bound the cost of the whole.
    """
    characters = [Span(character, span.style) for span in spans for character in span.text]
    start = total = line_start = 0
    for at, character in enumerate(characters):
        total += cost(character)
        while total > limit:
            cut = line_start if line_start > start else at
            yield _joined(characters[start:cut])
            start, total = cut, sum(map(cost, characters[cut : at + 1]))
        if character.text == "\n":
            line_start = at + 1
    yield _joined(characters[start:])


def _joined(characters: Sequence[Span]) -> list[Span]:
    runs = groupby(characters, key=lambda character: character.style)
    return [Span("".join(character.text for character in run), style) for style, run in runs]
