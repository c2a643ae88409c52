"""The sampler's form for all Chinese verse: a metre, the user's characters, and good manners."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.chinese.metre import Place
from generator.chinese.palette import Palette
from generator.chinese.planning import Metre
from generator.chinese.shape import Shape
from generator.model import Floats
from generator.sampler import Choices
from generator.seen import Seen

QUOTABLE = 5  # a shorter line is a set phrase, not a quotation


class Draft(NamedTuple):
    text: str
    place: Place
    used: tuple[int, ...]  # the tokens that may not come next
    last: int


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
        refused: Container[str],
    ) -> None:
        """`leaning` biases every free choice; `refused` holds two-character words."""
        self.frame, self.palette, self.seen = frame, palette, seen
        self.leaning, self.appeal, self.refused = leaning, appeal, refused
        self.layout = frame.shape.layout(sum(frame.shape.widths))
        self.tones = palette.tones(frame.metre.rhyming.book)
        self.sounds = palette.sounds(frame.metre.rhyming)
        self._biases: dict[object, Floats] = {}

    def start(self) -> Draft:
        used = tuple(self.palette.ids(self.frame.given.values()))
        return Draft("", Place.first(self.frame.metre.plans), used, 0)

    def choices(self, draft: Draft) -> Choices:
        step, place = len(draft.text), draft.place
        forced = self.frame.given.get(step)
        if step in self.frame.echoes:
            forced = draft.text[self.frame.echoes[step]]
        key = forced or (place.symbols, place.sounds)
        if key not in self._biases:
            self._biases[key] = self._bias(forced, place)
        return Choices(self._biases[key], () if forced else draft.used)

    def _bias(self, forced: str | None, place: Place) -> Floats:
        if forced:
            return self.palette.only([self.palette.token(forced)])
        return self.leaning + self.palette.mask(
            self.frame.metre.rhyming, place.symbols, place.sounds
        )

    def advance(self, draft: Draft, token: int) -> Draft | None:
        step, given = len(draft.text), self.frame.given
        if step in given:
            text, place = draft.text + given[step], draft.place.after_given()
        elif moved := draft.place.after(self.tones[token], self.sounds[token]):
            text, place = draft.text + self.palette.vocabulary.tokens[token], moved
        else:
            return None
        if (
            draft.place.at
            and text[-2:] in self.refused
            and not (step in given and step - 1 in given)
        ):
            return None
        if place.at == 0 and self._quotes(text, step - draft.place.at):
            return None
        may_double = place.at and place.line in self.frame.doubling
        used = (*draft.used, draft.last) if may_double else (*draft.used, draft.last, token)
        return Draft(text, place, used, token)

    def _quotes(self, text: str, start: int) -> bool:
        if len(text) - start < QUOTABLE or text[start:] not in self.seen:
            return False
        return any(step not in self.frame.given for step in range(start, len(text)))
