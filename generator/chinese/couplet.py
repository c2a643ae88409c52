"""The frame of a couplet (对联) that answers the user's line."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from generator.chinese.metre import Plan
from generator.chinese.planning import Metre
from generator.chinese.readings import Book, tones_of
from generator.chinese.rhymes import Rhyming, Strictness
from generator.chinese.rules import EITHER, LEVEL, OBLIQUE
from generator.chinese.shape import Kind, Shape
from generator.chinese.verse import Frame

MAX_CHARACTERS = 64
OPPOSITE = {LEVEL: OBLIQUE, OBLIQUE: LEVEL}


def _tones(character: str, book: Book) -> str:
    return tones_of(book.usual(character)) or book.tones(character)


def is_lower(clauses: Sequence[str], book: Book) -> bool:
    """仄起平收: a line that can only end level is the second of its couplet."""
    return _tones(clauses[-1][-1], book) == LEVEL


def _phrases(length: int) -> list[int]:
    """A clause cut into lengths that the model has seen, where such clauses usually pause."""
    if length <= 5 or length == 7:
        return [length]
    first = {6: 2, 10: 3}.get(length, 4)
    return [first, *_phrases(length - first)]


def _pattern(clauses: Sequence[str], book: Book) -> str:
    """Tones are opposed at even positions and clause ends; a repeat keeps its first's tone."""
    wanted = {
        character: OPPOSITE.get(_tones(character, book), EITHER)
        for clause in clauses
        for character in (*clause[1::2], clause[-1])
    }
    wanted[clauses[-1][-1]] = OBLIQUE if is_lower(clauses, book) else LEVEL
    return "".join(wanted.get(character, EITHER) for character in "".join(clauses))


def _varied_endings(pattern: str) -> tuple[str, ...]:
    """The ways to keep a clause's last three tones from being all alike."""
    if len(pattern) < 3:
        return (pattern,)
    varied = (
        pattern[:at] + OPPOSITE[end] + pattern[at + 1 : -1] + end
        for end in (pattern[-1] if pattern[-1] != EITHER else LEVEL + OBLIQUE)
        for at in (len(pattern) - 3, len(pattern) - 2)
        if pattern[at] != end
    )
    return tuple(varied) or (pattern,)


def _spans(clauses: Sequence[str]) -> Iterator[tuple[int, int, bool]]:
    """Each phrase's start and stop in the whole line, and whether it ends a clause."""
    ends = set(accumulate(map(len, clauses)))
    stops = list(accumulate(width for clause in clauses for width in _phrases(len(clause))))
    for start, stop in zip([0, *stops], stops, strict=False):
        yield start, stop, stop in ends


def frame(clauses: Sequence[str], book: Book) -> Frame:
    """Phrase by phrase, the user's words and then the answer, so that each stands over its mate."""
    text, pattern = "".join(clauses), _pattern(clauses, book)
    lines: list[tuple[str, ...]] = []
    given: dict[int, str] = {}
    answers: list[int] = []  # the step that answers each of the user's characters
    for start, stop, ends_clause in _spans(clauses):
        part = pattern[start:stop]
        lines += [(EITHER * len(part),), _varied_endings(part) if ends_clause else (part,)]
        given |= enumerate(text[start:stop], 2 * start)
        answers += range(start + stop, 2 * stop)
    return Frame(
        shape=Shape(Kind.COUPLET, tuple(len(line[0]) for line in lines)),
        metre=Metre([Plan(tuple(lines))], Rhyming(book, Strictness.BOOK)),
        given=given,
        echoes={
            answers[n]: answers[text.index(c)] for n, c in enumerate(text) if text.index(c) < n
        },
    )
