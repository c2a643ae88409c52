"""The Chinese poet."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import numpy as np

from generator import bounds
from generator.chinese import couplet, phrase, rules, taste, words
from generator.chinese.check import check
from generator.chinese.free import CONTEXT, Free
from generator.chinese.order import Options, Order
from generator.chinese.palette import Palette
from generator.chinese.planning import Metre, Planner
from generator.chinese.readings import BOOKS
from generator.chinese.script import is_traditional, simplified
from generator.chinese.shape import Kind, Shape
from generator.chinese.traditional import traditional_verse
from generator.chinese.verse import Frame, Verse
from generator.errors import InputError
from generator.layout import TOPIC_LENGTH
from generator.model import Floats, Model
from generator.poem import Cell, Poem
from generator.prompt import Prompt, PromptOptions
from generator.sampler import Form, Search, sample
from generator.seen import Seen
from generator.store import Store
from generator.vocabulary import UNKNOWN

PREFERRED_WIDTH = 7
USUAL_CHARACTERS = 40


class Poet:
    """Writes with one version of one model. The same call and seed give the same poem."""

    def __init__(self, model: str | Model = "tiji") -> None:
        self.model = Model(model, Store().live(model)) if isinstance(model, str) else model
        if self.model.language != "chinese":
            raise InputError(t"The model {self.model.label} does not write in that script.")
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
        bounds.at_most(size, couplet.MAX_CHARACTERS)
        clauses, book = [simplified(clause) for clause in typed], BOOKS[order.rhyme]
        written = iter("".join(self._write(couplet.frame(clauses, book), order)[1::2]))
        match = "，".join("".join(next(written) for _ in clause) for clause in clauses)
        pair = ("，".join(typed), _in_script(match, order, line))
        lower = couplet.is_lower(clauses, book)
        return Poem(
            text="\n".join(pair[::-1] if lower else pair),
            lines=pair[::-1] if lower else pair,
            form="couplet",
            label=_in_script("对联", order, line),
            answer=0 if lower else 1,
            **self._credits(order),
        )

    def write(self, text: str = "", **options: Unpack[PromptOptions]) -> Poem:
        """`text`, and then more in no set metre. Each character counts as a word."""
        prompt = Prompt(text=text.strip(), **options)
        order = _seeded(
            Order(
                topic=prompt.topic,
                creativity=prompt.creativity,
                seed=prompt.seed,
                unlike=prompt.unlike,
                avoid=prompt.avoid,
            )
        )
        before = simplified(prompt.after + prompt.text)[-CONTEXT:]
        size = prompt.words or prompt.k or USUAL_CHARACTERS
        written = self._best(order, before, partial(Free, before, size))
        whole = prompt.text + _in_script(written[len(before) :], order, text)
        lines = tuple(filter(None, re.split("[，。]", whole)))
        return Poem(text=whole, lines=lines, form="text", **self._credits(order))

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
            text="\n".join(line + "，。"[n % 2] for n, line in enumerate(shown)),
            lines=tuple(shown),
            form=report.form,
            label=_in_script(report.label, order),
            hidden=tuple(order.hidden(width)),
            obstacle=typed[obstacle] if obstacle and report.faults else "",
            unknown="".join({typed[cell]: 0 for cell, c in given.items() if c in report.unknown}),
            **self._credits(order),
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
        given = "".join(frame.given.values())
        return frame.lines(self._best(order, given, partial(Verse, frame))[0])

    def _best[State](
        self,
        order: Order,
        given: str,
        make_form: Callable[[Palette, Seen, Floats, Floats, taste.Refusals], Form[State]],
    ) -> State:
        random = np.random.default_rng(order.seed if order.creativity else 0)
        theme = self._theme(order, random)
        own_words = given + simplified(order.topic)
        leaning = self._taste.leaning(own_words, theme, asked=bool(order.topic))
        refused = taste.Refusals(
            self.model, own_words, list(map(simplified, order.unlike)), order.avoid, random
        )
        form = make_form(
            self._palette, self.model.seen, leaning, self._taste.appeal(leaning), refused
        )
        voices = self.model.manifest.voices
        voice = voices[random.integers(len(voices))] if voices else None
        search = Search(
            candidates=taste.CANDIDATES,
            temperature=taste.TEMPERATURE * order.creativity,
            selection=taste.SELECTION,
            style=self.model.style_slot(voice),
            topic=theme,
        )
        return sample(self.model, form, search, random)[0].state

    def _credits(self, order: Order) -> dict[str, Any]:
        return {"model": self.model.label, "seed": order.seed, "candidates": taste.CANDIDATES}

    def _theme(self, order: Order, random: np.random.Generator) -> Sequence[int]:
        topic = order.topic
        # A model of an operator's own text has its own subjects.
        if order.heads and not (topic or order.start) and self.model.manifest.recipe["corpus"]:
            topic = words.setting(order.heads, random)
        ids = dict.fromkeys(map(self._palette.token, words.in_classical_words(topic, random)))
        theme = [token for token in ids if token != UNKNOWN][:TOPIC_LENGTH]
        if order.topic and not theme:
            raise InputError(t"I do not know that topic. Try saying it in Chinese.")
        return theme


def _seeded(order: Order) -> Order:
    return replace(order, seed=bounds.any_seed(order.seed))


def _simplified(given: dict[Cell, str]) -> dict[Cell, str]:
    return dict(zip(given, simplified("".join(given.values())), strict=True))


def _in_script(text: str, order: Order, typed: str = "") -> str:
    follows = order.script is None and is_traditional(
        order.heads + order.start + order.topic + typed
    )
    return traditional_verse(text) if follows or order.script == "traditional" else text
