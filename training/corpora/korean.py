"""Korean verse, chat and novels, as unpunctuated lines of Hangul."""

import csv
import hashlib
import re
from collections.abc import Iterable, Iterator
from itertools import batched
from xml.etree import ElementTree

from generator.text.languages import LANGUAGES
from training.corpora.document import Document, Split
from training.corpora.sources import fetch

GLOSS = re.compile(r"\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|[\u200b*㉠]")
# Lines of DATA.txt, from 1. Left out: four essays, a poem still in copyright, a badly damaged
# copy of poems that the other source has, and page furniture.
WIKISOURCE_LINES = ((1, 1213), (1793, 4126), (4129, 4178), (4181, 4815))
SHINGLE = 10  # syllables in a row that mark two texts as the same poem
HELD_OUT = 20  # of 256, for each of validation and test


def _lines(texts: Iterable[str]) -> list[str]:
    lines = (LANGUAGES["korean"].normalise(GLOSS.sub("", text)) for text in texts)
    return [line for line in lines if re.fullmatch("[가-힣 ]+", line)]


def _sentences(text: str) -> list[str]:
    return _lines(re.split(r"[.!?…\n]+", text))


def _poems() -> Iterator[list[str]]:
    for path in fetch("phananhvu16112002/*"):
        for poem in re.split("={10,}", path.read_text("utf-8-sig")):
            yield _lines(poem.strip().splitlines()[1:])
    lines = fetch("pyr0130/*")[0].read_text("cp949").splitlines()
    for first, last in WIKISOURCE_LINES:
        for block in re.split(r"\n\s*\n", "\n".join(lines[first - 1 : last])):
            yield _lines(_without_echoes(block.splitlines()))


def _without_echoes(lines: list[str]) -> list[str]:
    """Mends lines broken at a hanja gloss: 향기 / 향기 / 로운 때를 becomes 향기로운 때를."""
    return re.sub(r"(\S{1,4})\n\1\n", r"\1", "\n".join(lines)).splitlines()


def _verse() -> Iterator[Document]:
    """Each poem once. The two sources overlap, in different spellings and line breaks."""
    known: set[str] = set()
    for lines in _poems():
        syllables = "".join(lines).replace(" ", "")
        shingles = {syllables[at : at + SHINGLE] for at in range(len(syllables) - SHINGLE + 1)}
        if shingles and known.isdisjoint(shingles):
            known |= shingles
            byte = hashlib.sha256(syllables.encode()).digest()[0]
            split = Split(min(byte // HELD_OUT, Split.TRAIN))
            yield Document("\n".join(lines), style="verse", split=split)


def _chat() -> Iterator[list[str]]:
    for row in csv.DictReader(fetch("songys/*")[0].read_text("utf-8").splitlines()):
        yield _sentences(f"{row['Q']}\n{row['A']}")
    for line in fetch("r0cd7b/*")[0].read_text("utf-8").splitlines():
        if not re.search("톰|메리|보스턴|프랑스", sentence := line.split("\t")[1]):
            yield _sentences(sentence)


def _novels() -> Iterator[tuple[str, list[str]]]:
    for path in fetch("AKS-DHLAB/*"):
        paragraphs = [
            p.text or "" for p in ElementTree.parse(path).iterfind(".//content/paragraph")
        ]
        if path.stem == "소금":
            paragraphs.pop()  # a modern restoration
        for paragraph in paragraphs:
            if "{{" not in paragraph:
                yield re.split(r"[\d제]", path.stem)[0], _sentences(paragraph)


def load() -> list[Document]:
    documents = list(_verse())
    chat = list(dict.fromkeys(line for lines in _chat() for line in lines))
    documents += [
        Document("\n".join(lines), group="chat", style="chat")
        for lines in batched(chat, 4, strict=False)
    ]
    return documents + [
        Document("\n".join(lines), title, group="novel") for title, lines in _novels() if lines
    ]
