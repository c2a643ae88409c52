"""The writer of running text."""

import unicodedata
from typing import Unpack

import numpy as np

from generator import bounds
from generator.errors import InputError
from generator.model import Model
from generator.poem import Cell, Poem
from generator.prompt import Prompt, PromptOptions
from generator.sampler import predict
from generator.store import Store
from generator.text import heads
from generator.text.languages import LANGUAGES
from generator.text.line import ENDLESS, Goal
from generator.text.page import Page
from generator.text.wordbook import Closing, Wordbook

END_MARKS = " ,.;:!?"
OVERRUN = 120  # characters past the usual length, after which the sentence is made to end
ACROSTIC_LINE = {"korean": (3, 5), "english": (5, 9)}
# An English acrostic is spoken by one of the plays' lovers.
LOVERS = ("ROMEO", "JULIET", "FLORIZEL", "PERDITA", "LUCENTIO")


class Writer:
    """Writes with one version of one model. The same call and seed give the same text."""

    def __init__(self, model: str | Model) -> None:
        self.model = Model(model, Store().live(model)) if isinstance(model, str) else model
        if self.model.language not in LANGUAGES:
            raise InputError(t"The model {self.model.label} does not write in that script.")
        self.language = LANGUAGES[self.model.language]
        self._wordbook = Wordbook(self.model, self.language)

    def write(self, text: str = "", **options: Unpack[PromptOptions]) -> Poem:
        """`text`, and then more."""
        prompt = Prompt(text=unicodedata.normalize("NFC", text).strip(), **options)
        page, seed = self._page(prompt)
        # A prompt with nothing that the model can read, such as an emoji, still needs a gap.
        added = self.language.gap * bool(
            prompt.text and not page.draft.length and not page.draft.begun
        )
        while goal := self._goal(prompt, page, added):
            added += page.line(goal)
        whole = prompt.text + added.rstrip()
        return self._poem(whole.lstrip("\n"), whole, "text", seed)

    def likeliest(self, text: str, count: int = 5) -> list[tuple[str, float]]:
        """The tokens most likely to come straight after `text`, of those that may."""
        prompt = Prompt(text=text.strip())
        page, _ = self._page(prompt)
        form = page.form(Goal(fewest=1, most=ENDLESS, closing=Closing.NOTHING))
        chances = np.exp(
            predict(self.model, page.search, page.context)[0] + form.choices(form.start()).bias
        )
        best = [token for token in np.argsort(-chances)[:count] if chances[token]]
        return [(self.model.vocabulary.tokens[t], float(chances[t] / chances.sum())) for t in best]

    def acrostic(self, text: str, **options: Unpack[PromptOptions]) -> Poem:
        """An N행시 from a Korean model, or English verse from an English one."""
        name = self.model.language
        if name not in ACROSTIC_LINE:
            raise InputError(t"The model {self.model.label} does not write in that script.")
        stanzas = [heads.syllables(text)] if name == "korean" else heads.stanzas(text)
        prompt = Prompt(**options)
        page, seed = self._page(prompt, themed=True)
        if name == "english":
            page.read(f"\n{page.random.choice(LOVERS)}:\n")
        shown: list[str] = []
        lines: list[str] = []
        for stanza in stanzas:
            for number, head in enumerate(stanza, 1):
                label = f"{head}: " * (name == "korean")
                if line := prompt.keep.get(len(lines), "").removeprefix(label):
                    page.read(line + "\n")
                else:
                    line = self._headed(page, head, last=number == len(stanza))
                lines.append(line)
                shown.append(label + line)
            shown.append("")
        hidden = tuple((number, 0) for number, line in enumerate(shown) if line)
        return self._poem("\n".join(shown).strip(), "\n".join(lines), "acrostic", seed, hidden)

    def _headed(self, page: Page, head: str, *, last: bool) -> str:
        speller = self._wordbook.speller(True, Closing.NOTHING)
        spellings = [head] if head.isascii() else [head, heads.softened(head)]
        start = next((spelling for spelling in spellings if speller.next_tokens("", spelling)), "")
        if not start:  # it starts no word, so it stands alone
            page.read(f"{head}!")
        fewest, most = ACROSTIC_LINE[self.model.language]
        closing = Closing.SENTENCE if last else Closing.PHRASE
        goal = Goal(fewest=fewest, most=most, closing=closing, head=start, kind=True)
        return f"{head}!" * (not start) + page.line(goal).rstrip()

    def _page(self, prompt: Prompt, *, themed: bool = False) -> tuple[Page, int]:
        seed = bounds.any_seed(prompt.seed)
        page = Page(self._wordbook, prompt, seed, themed=themed or self.language.themed)
        page.read(f"{prompt.after}\n{prompt.text}")
        return page, seed

    def _goal(self, prompt: Prompt, page: Page, added: str) -> Goal | None:
        """What the next line must do, or None if there is enough."""
        language, size = self.language, len(added.rstrip())
        words = prompt.words or (0 if prompt.k else language.usual_words)
        characters = prompt.k or language.usual_characters
        ends_sentence = added.rstrip().endswith(tuple(language.stops))
        if not prompt.k and language.stops and not (ends_sentence and size >= characters):
            characters += OVERRUN
        if page.words >= words if words else size >= characters:
            return None
        return Goal(
            fewest=language.line[0],
            most=language.line[1],
            closing=Closing.PHRASE if language.connective else Closing.NOTHING,
            words_left=words - page.words if words else ENDLESS,
            characters_left=ENDLESS if words else characters - len(added),
            may_be_blank=ends_sentence and not added.endswith("\n\n"),
        )

    def _poem(
        self, text: str, verse: str, form: str, seed: int, hidden: tuple[Cell, ...] = ()
    ) -> Poem:
        return Poem(
            text=text,
            lines=tuple(line.rstrip(END_MARKS) for line in verse.splitlines() if line.strip()),
            form=form,
            hidden=hidden,
            model=self.model.label,
            seed=seed,
            candidates=self.language.candidates,
        )
