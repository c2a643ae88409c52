"""A text being written, one line after another."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from generator.layout import TOPIC_LENGTH
from generator.prompt import Prompt
from generator.sampler import Context, Search, read, sample
from generator.text import themes
from generator.text.line import Draft, Goal, Line
from generator.text.tokens import fingerprint, tokenize
from generator.text.wordbook import Closing, Wordbook
from generator.vocabulary import UNKNOWN

CONTEXT = 400  # characters of a prompt that the model reads
RAREST = 1e-3
SELECTION = 0.2
IMAGE_APPEAL = 0.5  # for each token, to a line that has its image


class Page:
    def __init__(self, wordbook: Wordbook, prompt: Prompt, seed: int, *, themed: bool) -> None:
        language = wordbook.language
        self.wordbook, self.language, self.model = wordbook, language, wordbook.model
        self.random = np.random.default_rng(seed if prompt.creativity else 0)
        topic, opening = self._words(prompt.topic), self._words(prompt.text)
        themed = themed or bool(topic)
        self.images = themes.images(self.model.language * themed, topic, opening, self.random)
        voices = self.model.manifest.voices
        self.search = Search(
            candidates=language.candidates,
            temperature=language.temperature * prompt.creativity,
            selection=SELECTION,
            style=self.model.style_slot(voices[0] if voices else None),
        )
        counts = np.array(self.model.lexicon.counts)
        commonness = np.log(np.maximum(counts / counts.sum(), RAREST), dtype=np.float32)
        self.appeal = -language.freshness * commonness
        self.context = Context(self.model.start(1))
        self.avoid = prompt.avoid
        self.draft = Draft(())
        self.used: set[str] = set()
        self.words = 0  # written so far
        self._note(self._words("\n".join(prompt.unlike)))

    def read(self, typed: str) -> None:
        """Takes in text that the writing is to follow. It may stop in the middle of a line."""
        text = self.language.normalise(typed).rstrip(" ")
        self.context = read(self.model, self._encode(text[-CONTEXT:]), self.search, self.context)
        words = (*self.draft.words, *self.language.word.findall(text))
        self._note(words)
        line = text.rpartition("\n")[2]
        length = min(len(self.language.word.findall(line)), self.language.line[0] + 1)
        self.draft = Draft(words[-self.language.memory :], length, mark="" if line else None)
        if length and line.endswith(words[-1]) and typed[-1].isalnum():
            speller = self.wordbook.speller(False, Closing.NOTHING)
            whole = words[-1] in speller.words and not self.language.open_ended
            if not self.language.gap or (not whole and speller.next_tokens(words[-1])):
                self.draft = Draft(self.draft.words[:-1], length - 1, begun=words[-1], given=True)
                return
        if line and not line[-1].isalnum():
            self.draft = self.draft._replace(mark=line[-1])
        if not (self.language.gap and length):
            self.draft = self.draft._replace(mark=None)

    def form(self, goal: Goal) -> Line:
        return Line(self.wordbook, goal, self.draft, self.used, self.appeal, self.avoid)

    def line(self, goal: Goal) -> str:
        """Writes on to the end of a line, and gives what was added."""
        image = next(self.images).lower()[: self.language.stem]
        form, search = self.form(replace(goal, image=image)), self.search
        training = self.model.manifest.recipe["training"]
        if training["keyword_rate"] and not training["window"]:  # else it was never given one
            hint = [token for token in self._encode(image) if token != UNKNOWN]
            search = replace(search, topic=hint[:TOPIC_LENGTH])
        best = max(
            sample(self.model, form, search, self.random, self.context),
            key=lambda c: c.score / c.length + IMAGE_APPEAL * form.has_image(c.state),
        )
        self._note(best.state.words)
        self.words += best.state.new
        self.context, self.draft = best.context, Draft(best.state.words[-self.language.memory :])
        return best.state.text

    def _words(self, typed: str) -> list[str]:
        return self.language.word.findall(self.language.normalise(typed))

    def _encode(self, text: str) -> list[int]:
        return self.model.vocabulary.encode(tokenize(text, self.model.manifest.recipe["tokenizer"]))

    def _note(self, words: Sequence[str]) -> None:
        run = self.language.repeat
        self.used.update(fingerprint(words[at : at + run]) for at in range(len(words) - run + 1))
