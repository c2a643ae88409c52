"""A finished piece of writing."""

from dataclasses import dataclass

type Cell = tuple[int, int]  # line and position, from 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Poem:
    text: str  # as it is to be shown
    lines: tuple[str, ...]  # the verse alone, without labels or end punctuation
    form: str  # jueju, xiaolu, lushi or pailu only if it keeps every rule
    model: str
    seed: int
    candidates: int
    label: str = ""  # the form and the rhyme, as a Chinese reader would name them
    hidden: tuple[Cell, ...] = ()  # where in `text` the hidden phrase stands
    obstacle: str = ""  # the user's character that ruled out regulated verse
    unknown: str = ""  # the user's characters that the rhyme book lacks
    answer: int | None = None  # in a couplet, the line that tiji wrote

    def __str__(self) -> str:
        return self.text
