"""The sampler's form for one line of running text.

A line is real words, each followed by at most one mark and then a gap or the line's end.
"""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from generator.avoid import Avoid
from generator.model import Floats
from generator.sampler import Choices
from generator.text.tokens import Running, fingerprint, tokenize
from generator.text.wordbook import Closing, Wordbook

ENDLESS = 10**9
MAX_TOKENS = 200
LURE = 4.0  # added to the log-probability of a token that spells the line's image
ROOM_FOR_A_SPEECH = (8, 40)  # words and characters


@dataclass(frozen=True, kw_only=True)
class Goal:
    fewest: int  # words in the line
    most: int
    closing: Closing
    words_left: int = ENDLESS  # in the whole reply
    characters_left: int = ENDLESS
    head: str = ""
    image: str = ""  # the start of a word that the line should have
    kind: bool = False
    may_be_blank: bool = False


class Draft(NamedTuple):
    words: tuple[str, ...]  # the latest few of earlier lines, then this line's
    length: int = 0  # words in this line
    new: int = 0  # how many of them are not the user's
    text: str = ""  # what has been written
    begun: str = ""  # the word in hand
    given: bool = False  # whether the user began that word
    mark: str | None = None  # once a word is complete, the mark after it or ""


class Line:
    layout = Running().layout(MAX_TOKENS)

    def __init__(
        self,
        wordbook: Wordbook,
        goal: Goal,
        first: Draft,
        used: Container[str],
        appeal: Floats,
        avoid: Avoid,
    ) -> None:
        """`used` holds the fingerprint of each run of words that would be a repeat."""
        self.wordbook, self.goal, self.first, self.used = wordbook, goal, first, used
        self.appeal, self.avoid = appeal, avoid
        self.language, self.model = wordbook.language, wordbook.model
        self.marks = self.language.stops + self.language.pauses
        private = self.language.private_runs if self.model.manifest.private else ()
        self.runs = (self.language.quotation, *private)  # the lengths of a quotation

    def start(self) -> Draft:
        return self.first

    def finished(self, draft: Draft) -> bool:
        return draft.text.endswith("\n")

    def has_image(self, draft: Draft) -> bool:
        own = draft.words[len(draft.words) - draft.length :]
        return any(word.lower().startswith(self.goal.image) for word in own)

    def choices(self, draft: Draft) -> Choices:
        mask, image = self._mask(draft), self.goal.image
        if image.startswith(draft.begun) and image != draft.begun and not self.has_image(draft):
            tokens = tokenize(image[len(draft.begun) :], self.model.manifest.recipe["tokenizer"])
            mask = mask.copy()
            mask[self.model.vocabulary.encode(tokens[:1])] += LURE
        return Choices(mask)

    def _mask(self, draft: Draft) -> Floats:
        if draft.mark is not None:
            speller = self.wordbook.speller(self.goal.kind, Closing.NOTHING)
            return speller.mask(None, "", self._breaks(draft, draft.mark))
        done = self._closed(draft)
        closing, must_end, _ = self._ending(done)
        speller = self.wordbook.speller(self.goal.kind, closing if must_end else Closing.NOTHING)
        if not draft.begun:
            head = "" if draft.text else self.goal.head
            return speller.mask("", head, "\n" * self._may_be_blank(draft))
        others = ""
        if draft.begun in speller.words or (draft.given and not draft.text):
            others = self._breaks(done, "") + "".join(
                m for m in self.marks if self._breaks(done, m)
            )
        begun = draft.begun if self.language.gap else None if must_end else ""
        return speller.mask(begun, "", others)

    def advance(self, draft: Draft, token: int) -> Draft | None:
        piece = self.model.vocabulary.tokens[token]
        is_break = piece in self.marks or piece.isspace()
        if draft.begun and (is_break or not self.language.gap):
            draft = self._closed(draft)
            if draft.new and (self._repeats(draft.words) or self._is_avoided(draft.words)):
                return None
        text = draft.text + piece
        if not is_break:
            return draft._replace(text=text, begun=draft.begun + piece, mark=None)
        if piece == "\n" and draft.new and self._quotes(draft):
            return None
        return draft._replace(text=text, mark=piece if piece in self.marks else None)

    def _closed(self, draft: Draft) -> Draft:
        """The draft with the word in hand counted."""
        words = (*draft.words, draft.begun)
        return Draft(words, draft.length + 1, draft.new + (not draft.given), draft.text)

    def _ending(self, draft: Draft) -> tuple[Closing, bool, bool]:
        """After this many words: how the line would have to close, whether it must, and may."""
        goal = self.goal
        left = goal.words_left - draft.new
        if left <= 0 or len(draft.text) >= goal.characters_left:
            return Closing.SENTENCE, True, True
        may_end = draft.length >= goal.fewest and left >= goal.fewest
        return goal.closing, may_end and draft.length >= goal.most, may_end

    def _breaks(self, draft: Draft, mark: str) -> str:
        """Which of the gap and the line's end may follow the last word and its mark."""
        closing, must_end, may_end = self._ending(draft)
        if closing and self.marks:
            enough = self.language.stops if closing is Closing.SENTENCE else self.marks
            may_end = may_end and bool(mark) and mark in enough
        elif may_end:
            may_end = self.wordbook.closes(draft.words[-1], closing)
        return self.language.gap * (not must_end) + "\n" * may_end

    def _may_be_blank(self, draft: Draft) -> bool:
        words, characters = ROOM_FOR_A_SPEECH
        room = self.goal.words_left > words and self.goal.characters_left > characters
        return self.goal.may_be_blank and room and not draft.text

    def _repeats(self, words: tuple[str, ...]) -> bool:
        run, recent = self.language.repeat, self.language.recent
        latest = words[-run:]
        stem = self.language.stem
        if words[-1][:stem] in (word[:stem] for word in words[-1 - recent : -1]):
            return True
        if len(latest) == run and fingerprint(latest) in self.used:
            return True
        if any(words[at : at + run] == latest for at in range(len(words) - run)):
            return True
        return any(
            len(words) >= n and fingerprint(words[-n:]) in self.model.seen for n in self.runs
        )

    def _is_avoided(self, words: tuple[str, ...]) -> bool:
        return self.avoid.found_in(self.language.gap.join(words))

    def _quotes(self, draft: Draft) -> bool:
        """A line too short to be anyone's, such as a speaker's name, is let by."""
        words = draft.words[-draft.length :]
        short = len(words) < 3 and self.language.line[0] < 3
        return not short and fingerprint(words) in self.model.seen
