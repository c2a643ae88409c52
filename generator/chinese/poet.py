"""The Chinese poet."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

import numpy as np

from generator.chinese import couplet, phrase, rules, taste, words
from generator.chinese.check import check
from generator.chinese.order import Cell, Options, Order
from generator.chinese.palette import Palette
from generator.chinese.planning import Metre, Planner
from generator.chinese.poem import Poem
from generator.chinese.readings import BOOKS
from generator.chinese.script import is_traditional, simplified, traditional
from generator.chinese.shape import TOPIC_LENGTH, Kind, Shape, style_slot
from generator.chinese.verse import Frame, Verse
from generator.errors import InputError
from generator.model import Model
from generator.sampler import DeadEndError, Search, sample
from generator.store import Store
from generator.vocabulary import UNKNOWN

PREFERRED_WIDTH = 7
ATTEMPTS = 4


class Poet:
    """Writes with one version of one model. The same call and seed give the same poem."""

    def __init__(self, model: str | Model = "tiji") -> None:
        self.model = Model(model, Store().live(model)) if isinstance(model, str) else model
        self._palette = Palette(self.model)
        self._taste = taste.Taste(self._palette)

    def acrostic(self, text: str, **options: Unpack[Options]) -> Poem:
        """A poem that hides the Han characters and digits of `text`, one to a line."""
        if not (heads := "".join(phrase.runs(text))):
            raise InputError(t"There are no Chinese characters to hide.")
        return self._poem(Order(heads=heads, **options))

    def poem(self, **options: Unpack[Options]) -> Poem:
        """A poem on `topic` or from `start`. With neither, a two-line epigraph."""
        return self._poem(Order(**options))

    def couplet(self, line: str, **options: Unpack[Options]) -> Poem:
        """The line and its match, upper line first."""
        order, typed = _seeded(Order(**options)), phrase.runs(line)
        if not (size := sum(map(len, typed))):
            raise InputError(t"Give one line of a couplet, in Chinese.")
        if size > couplet.MAX_CHARACTERS:
            raise InputError(t"That is {size} characters; the limit is {couplet.MAX_CHARACTERS}.")
        clauses, book = [simplified(clause) for clause in typed], BOOKS[order.rhyme]
        written = iter("".join(self._write(couplet.frame(clauses, book), order)[1::2]))
        match = "，".join("".join(next(written) for _ in clause) for clause in clauses)
        pair = ("，".join(typed), _in_script(match, order, line))
        lower = couplet.is_lower(clauses, book)
        return Poem(
            lines=pair[::-1] if lower else pair,
            form="couplet",
            label=_in_script("对联", order, line),
            answer=0 if lower else 1,
            model=self.model.label,
            seed=order.seed or 0,
            candidates=taste.CANDIDATES,
        )

    def _poem(self, order: Order) -> Poem:
        order, count = _seeded(order), order.line_count
        width, metre, obstacle = self._plan(order)
        given = _simplified(order.given(width))
        frame = Frame(
            shape=Shape(Kind.EPIGRAPH if count == 2 else Kind.POEM, (width,) * count),
            metre=metre,
            given={line * width + at: character for (line, at), character in given.items()},
            doubling=set(range(count)) - set(rules.parallel_lines(count)),
        )
        report = check(" ".join(self._write(frame, order)), rhyme=order.rhyme)
        typed = order.given(width)
        shown = [
            "".join(typed.get((n, at), c) for at, c in enumerate(_in_script(line, order)))
            for n, line in enumerate(report.lines)
        ]
        return Poem(
            lines=tuple(shown),
            form=report.form,
            label=_in_script(report.label, order),
            hidden=tuple(order.hidden(width)),
            obstacle=typed[obstacle] if obstacle and report.faults else "",
            unknown="".join({typed[cell]: 0 for cell, c in given.items() if c in report.unknown}),
            model=self.model.label,
            seed=order.seed or 0,
            candidates=taste.CANDIDATES,
        )

    def _plan(self, order: Order) -> tuple[int, Metre, Cell | None]:
        """Regulated verse at either line length if it can be had, or else 古体 and the reason."""
        tried = []
        for width in order.widths(PREFERRED_WIDTH):
            planner = Planner(self._palette, BOOKS[order.rhyme], width, order.line_count)
            given = _simplified(order.given(width))
            if metre := planner.regulated(given):
                return width, metre, None
            tried.append((planner, given))
        planner, given = tried[0]
        return planner.width, planner.old_style(given), planner.obstacle(given)

    def _write(self, frame: Frame, order: Order) -> list[str]:
        random = np.random.default_rng(order.seed if order.creativity else 0)
        theme = self._theme(order.topic, random)
        own_words = "".join(frame.given.values()) + simplified(order.topic)
        leaning = self._taste.leaning(own_words, theme)
        refused = taste.refused_words(own_words, [simplified(line) for line in order.unlike])
        appeal = self._taste.appeal(leaning)
        verse = Verse(frame, self._palette, self.model.seen, leaning, appeal, refused)
        voices = self.model.manifest.voices
        voice = voices[random.integers(len(voices))] if voices else None
        search = Search(
            candidates=taste.CANDIDATES,
            temperature=taste.TEMPERATURE * order.creativity,
            selection=taste.SELECTION,
            style=style_slot(voice, self.model.lexicon.styles),
            topic=theme,
        )
        for _ in range(ATTEMPTS):
            try:
                return frame.lines(sample(self.model, verse, search, random)[0].text)
            except DeadEndError:  # the candidates were too alike to get past a forced character
                search = replace(search, temperature=search.temperature + 0.5)
        raise InputError(t"I found no verse that fits those words. Try fewer of them.")

    def _theme(self, topic: str, random: np.random.Generator) -> Sequence[int]:
        ids = dict.fromkeys(map(self._palette.token, words.in_classical_words(topic, random)))
        theme = [token for token in ids if token != UNKNOWN][:TOPIC_LENGTH]
        if topic and not theme:
            raise InputError(t"I do not know that topic. Try saying it in Chinese.")
        return theme


def _seeded(order: Order) -> Order:
    return replace(order, seed=secrets.randbelow(10**9)) if order.seed is None else order


def _simplified(given: dict[Cell, str]) -> dict[Cell, str]:
    return dict(zip(given, simplified("".join(given.values())), strict=True))


def _in_script(text: str, order: Order, typed: str = "") -> str:
    follows = order.script is None and is_traditional(
        order.heads + order.start + order.topic + typed
    )
    return traditional(text) if follows or order.script == "traditional" else text
