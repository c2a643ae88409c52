"""Spells an entry as a language's models learn it, in stanzas."""

import html
import re
from collections.abc import Iterator
from itertools import batched

from generator.chinese.script import HAN, HAN_RUN, simplified
from generator.text.languages import LANGUAGES
from training.corpora.document import Document
from training.own.harvest import Entry

STANZA = 8  # lines; a text without blank lines is cut into these
POEM = 32
# Preparing a document takes the square of its length, so long Chinese prose is cut at full stops.
PASSAGE = re.compile(r".{1,1000}(?:[。！？]|\Z)|.{1,1000}")
LETTERS = {
    "chinese": HAN_RUN,
    "korean": re.compile("[가-힣]"),
    "japanese": re.compile(f"[ぁ-ヿ{HAN}]"),
    "english": re.compile("[A-Za-z]"),
    "pinyin": re.compile("[a-z]"),
}
# What copying from a web page, Markdown or a terminal leaves. Other text in <> may be a title.
LINE_BREAK = re.compile(r"(?:<br\s*/?>|</p>|</div>)\n?", re.IGNORECASE)
MARKUP = re.compile(
    r"</?(?:[abipu]|div|em|font|span|strong)(?: [^<>=]*=[^<>]*)?>|\*\*|^#+ |\x1b\[[\d;]*m"
    r"|[\u200b-\u200d\ud800-\udfff\0]",
    re.IGNORECASE | re.MULTILINE,
)
ENTITY = re.compile(r"&#?\w{1,8};")
FULL_WIDTH = str.maketrans(",.!?;．", "，。！？；。")


def documents(entry: Entry, language: str) -> Iterator[Document]:
    chinese = language == "chinese"
    text, title = map(_unmarked, entry)
    spelt = simplified(text) if chinese else LANGUAGES[language].normalise(text)
    title = " ".join((simplified(title) if chinese else title).split())
    for block in [spelt] if chinese else re.split(r"\n\s*\n", spelt):
        lines = [" ".join(line.split()) for line in block.splitlines() if line.strip()]
        size = len(lines) if chinese and len(lines) <= POEM else STANZA
        for stanza in batched(lines, max(size, 1), strict=False):
            whole = "\n".join(stanza)
            parts = PASSAGE.findall(_punctuated(whole)) if chinese else [whole]
            yield from (Document(part, title) for part in parts if LETTERS[language].search(part))


def _unmarked(text: str) -> str:
    text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return MARKUP.sub("", LINE_BREAK.sub("\n", text))


def _punctuated(text: str) -> str:
    """A gap or a line's end becomes a comma or a full stop, in turn, where it has no mark."""
    text = re.sub(r"(?<![a-zA-Z0-9])[,.!?;．]", lambda mark: mark[0].translate(FULL_WIDTH), text)
    clauses = re.split(rf"(?<=[{HAN}])\s+(?=[{HAN}])|(?<=[，。！？；])\s*(?=\w)", text)
    return "".join(
        " ".join(clause.split()) + "，。"[n % 2 or n == len(clauses) - 1] * clause[-1:].isalnum()
        for n, clause in enumerate(clauses)
    )
