"""The sampler's form for unmetred Chinese that carries on from a prompt."""

from generator.chinese.palette import Palette
from generator.chinese.script import HAN_RUN, is_han
from generator.chinese.shape import Kind, Shape
from generator.chinese.taste import Refusals
from generator.chinese.verse import QUOTABLE
from generator.model import Floats
from generator.sampler import Choices
from generator.seen import Seen

CONTEXT = 200
CLAUSE = (3, 7)  # the fewest and the most characters between marks


class Free:
    """A state is the text so far, prompt included."""

    def __init__(
        self,
        prompt: str,
        characters: int,
        palette: Palette,
        seen: Seen,
        leaning: Floats,
        appeal: Floats,
        refused: Refusals,
    ) -> None:
        self.prompt, self.palette, self.seen = prompt[-CONTEXT:], palette, seen
        self.characters, self.appeal, self.refused = characters, appeal, refused
        self.layout = Shape(Kind.FREE).layout(len(self.prompt) + 2 * characters + 2)
        self.words = leaning + palette.only(palette.readable.nonzero()[0])
        self.marks, self.stop = (palette.only(palette.ids(marks)) for marks in ("，。", "。"))
        self.either = self.words.clip(min=self.marks)

    def start(self) -> str:
        return ""

    def finished(self, text: str) -> bool:
        return self._left(text) == 0 and text.endswith("。")

    def choices(self, text: str) -> Choices:
        if len(text) < len(self.prompt):
            return Choices(self.palette.token(self.prompt[len(text)]))
        left, clause = self._left(text), len(self._clause(text))
        if left == 0:
            return Choices(self.stop)
        recent = self.palette.ids(filter(is_han, text[-24:]))
        if clause < CLAUSE[0] or left < CLAUSE[0]:
            return Choices(self.words, recent)
        return Choices(self.marks if clause >= CLAUSE[1] else self.either, recent)

    def advance(self, text: str, token: int) -> str | None:
        if len(text) < len(self.prompt):
            return text + self.prompt[len(text)]
        character, clause = self.palette.vocabulary.tokens[token], self._clause(text)
        if is_han(character):
            repeats = bool(clause) and clause[-1] + character in text
            refused = self.refused.at_end_of(text + character, bool(clause))
            refused = refused or (self.refused.private and self.refused.recites(text + character))
            return None if repeats or refused else text + character
        own = len(text) > len(self.prompt)
        return None if own and len(clause) >= QUOTABLE and clause in self.seen else text + character

    def _left(self, text: str) -> int:
        added = text[len(self.prompt) :]
        return self.characters - len(added) + added.count("，") + added.count("。")

    def _clause(self, text: str) -> str:
        tail = text[-2 * CLAUSE[1] :]
        return HAN_RUN.findall(tail)[-1] if is_han(tail[-1:]) else ""
