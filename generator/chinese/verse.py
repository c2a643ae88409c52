"""The sampler's form for all Chinese verse: a metre, the user's characters, and good manners."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from generator.chinese.metre import Place, Rhymes
from generator.chinese.palette import Palette
from generator.chinese.planning import Metre
from generator.chinese.shape import Shape
from generator.chinese.taste import Refusals
from generator.model import Floats
from generator.sampler import Choices
from generator.seen import Seen

QUOTABLE = 5  # a shorter line is a set phrase, not a quotation
NO_SOUNDS = frozenset[str]()


# The text, its place in the metre, its rhyme, the tokens that may not come next, and the last one.
type Draft = tuple[str, Place, Rhymes, tuple[int, ...], int]


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What is settled before any character is drawn. Steps count characters from 0."""

    shape: Shape
    metre: Metre
    given: Mapping[int, str]
    echoes: Mapping[int, int] = field(default_factory=dict)  # steps that repeat an earlier step
    doubling: Container[int] = ()  # the lines that may double a character, as in 纷纷

    def lines(self, text: Sequence[str]) -> list[str]:
        characters = iter(text)
        return ["".join(next(characters) for _ in range(width)) for width in self.shape.widths]


class Verse:
    def __init__(
        self,
        frame: Frame,
        palette: Palette,
        seen: Seen,
        leaning: Floats,
        appeal: Floats,
        refused: Refusals,
    ) -> None:
        """`leaning` biases every free choice."""
        self.frame, self.palette, self.seen = frame, palette, seen
        self.leaning, self.appeal, self.refused = leaning, appeal, refused
        self.layout = frame.shape.layout(sum(frame.shape.widths))
        self.tones = palette.tones(frame.metre.rhyming.book)
        self.sounds = palette.sounds(frame.metre.rhyming)
        self.steps, self.characters = len(self.layout.links), palette.vocabulary.tokens
        self.forced = {step: Choices(palette.token(c)) for step, c in frame.given.items()}
        self._biases: dict[object, Floats] = {}

    def start(self) -> Draft:
        used = (*self.palette.ids(self.frame.given.values()), 0)
        return "", *Place.first(self.frame.metre.plans), used, 0

    def finished(self, draft: Draft) -> bool:
        return len(draft[0]) == self.steps

    def choices(self, draft: Draft) -> Choices:
        text, place, rhymes, used, _ = draft
        if (step := len(text)) in self.frame.echoes:
            return Choices(self.palette.token(text[self.frame.echoes[step]]))
        if step in self.forced:
            return self.forced[step]
        wants = place.symbols, place.sounds(rhymes) if place.rhyming else NO_SOUNDS
        if (bias := self._biases.get(wants)) is None:
            mask = self.palette.mask(self.frame.metre.rhyming, *wants)
            bias = self._biases[wants] = self.leaning + mask
        return Choices(bias, used)

    def advance(self, draft: Draft, token: int) -> Draft | None:
        text, before, rhymes, used, last = draft
        step, given = len(text), self.frame.given
        if step in given:
            text, place, own = text + given[step], before.after_given(), step - 1 in given
        else:
            moved, rhymes = before.after(rhymes, self.tones[token], self.sounds[token])
            text += self.characters[token]
            if not moved or (self.refused.private and self.refused.recites(text)):
                return None
            place, own = moved, False
        if self.refused.at_end_of(text, before.at > 0 and not own):
            return None
        if not place.at and self._quotes(text, step - before.at):
            return None
        if place.at and place.line in self.frame.doubling and token in self.palette.doubled:
            used += (last,)
        else:
            used += (token,) if last == used[-1] else (last, token)
        return text, place, rhymes, used, token

    def _quotes(self, text: str, start: int) -> bool:
        if len(text) - start < QUOTABLE or text[start:] not in self.seen:
            return False
        return any(step not in self.frame.given for step in range(start, len(text)))
