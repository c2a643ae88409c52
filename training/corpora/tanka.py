"""Modern tanka from Aozora Bunko, one to a line."""

import hashlib
import re
import unicodedata

from training.corpora.document import Document, Split
from training.corpora.sources import fetch

MARKUP = re.compile(r"《[^》]*》|［＃[^］]*］|｜")
# Written with kanji, 31 beats take about 20 to 33 characters. Headnotes have full stops.
TANKA = re.compile(r"[ぁ-ヿ一-鿿々]{20,33}")


def load() -> list[Document]:
    poems: dict[str, Document] = {}
    for path in fetch("aozorahack/*"):
        body = re.split("-{20,}", path.read_text("cp932"))[-1].partition("底本：")[0]
        body = unicodedata.normalize("NFKC", MARKUP.sub("", body))
        for block in body.split("\n\n"):
            lines = ["".join(line.split()) for line in block.splitlines()]
            whole = re.sub("[、。]", "", "".join(lines))  # Takuboku's take three lines
            for poem in filter(TANKA.fullmatch, [whole] if len(lines) == 3 else lines):
                byte = hashlib.sha256(poem.encode()).digest()[0]
                poems[poem] = Document(poem, split=Split(min(byte // 12, Split.TRAIN)))
    return list(poems.values())
