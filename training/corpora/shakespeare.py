"""Tiny Shakespeare. The last tenth, which nanoGPT validates on, is the test split."""

from training.corpora.document import Document, Split
from training.corpora.sources import fetch


def load() -> list[Document]:
    text = fetch("karpathy/*")[0].read_text("ascii")
    end = int(len(text) * 0.9)
    start, stop = (text.index("\n\n", int(len(text) * share)) + 2 for share in (0.45, 0.47))
    return [
        Document(text[:start]),
        Document(text[start:stop], split=Split.VALIDATION),
        Document(text[stop:end]),
        Document(text[end:], split=Split.TEST),
    ]
