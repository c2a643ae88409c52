"""Mandarin sentences, spelt in pinyin."""

import hashlib
import re

from pypinyin import lazy_pinyin

from generator.chinese.script import HAN, HAN_RUN, simplified
from training.corpora.document import Document, Split
from training.corpora.sources import fetch

HELD_OUT = 4  # of 256, for each of validation and test


def _spelt(sentence: str) -> str:
    """A clause at a time, so that a polyphone is read with its neighbours."""
    return " ".join(lazy_pinyin(HAN_RUN.findall(sentence)))


def load() -> list[Document]:
    rows = fetch("vivounicorn/*")[0].read_text("utf-8").splitlines()
    sources = {
        "everyday": "\n".join(row.split("\t")[1] for row in rows),
        "": "\n".join(path.read_text("utf-8") for path in fetch("mozilla/*/zh-CN/*")),
    }
    documents: dict[str, Document] = {}
    for style, text in sources.items():
        for sentence in simplified(text).splitlines():
            if re.fullmatch(rf"[{HAN}\W]+", sentence) and not re.search("汤姆|玛丽", sentence):
                spelt = _spelt(sentence)
                if re.fullmatch("[a-z ]+", spelt):
                    byte = hashlib.sha256(spelt.encode()).digest()[0]
                    split = Split(min(byte // HELD_OUT, Split.TRAIN))
                    group = "main" if style else "wiki"
                    documents.setdefault(spelt, Document(spelt, "", group, style, split))
    return list(documents.values())
