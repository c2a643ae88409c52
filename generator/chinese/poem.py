"""A finished poem."""

from dataclasses import dataclass

from generator.chinese.order import Cell


@dataclass(frozen=True, slots=True, kw_only=True)
class Poem:
    lines: tuple[str, ...]  # without end punctuation
    form: str  # jueju, xiaolu, lushi or pailu if it keeps every rule; gushi, epigraph or couplet
    label: str  # the form and the rhyme, as a reader would name them
    model: str
    seed: int
    candidates: int
    hidden: tuple[Cell, ...] = ()  # where the hidden phrase stands
    obstacle: str = ""  # the user's character that ruled out regulated verse
    unknown: str = ""  # the user's characters that the rhyme book lacks
    answer: int | None = None  # in a couplet, the line that tiji wrote

    @property
    def punctuated(self) -> list[str]:
        if self.form == "couplet":
            return list(self.lines)
        return [line + "，。"[number % 2] for number, line in enumerate(self.lines)]

    def __str__(self) -> str:
        return "\n".join(self.punctuated)
