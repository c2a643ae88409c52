"""Tang, Song and Jin verse, cleaned and split."""

import csv
import hashlib
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.chinese.script import HAN, HAN_RUN, simplified
from training.corpora.document import Document, Split
from training.corpora.sources import fetch

POETRY = "chinese-poetry/chinese-poetry/"

# Song poets whom the anthologies favour. The Tang ones are read from 唐诗三百首.
SONG_MASTERS = (
    "林逋 晏殊 欧阳修 苏舜钦 王安石 苏轼 秦观 张耒 陈与义 曾几 陆游 范成大 杨万里 姜夔 "
    "戴复古 赵师秀 翁卷 徐玑 叶绍翁 朱淑真 寇准 贺铸 周紫芝 武衍 周密 释道潜"
).split()
# Elegies, sermons and court business are not what anyone asks a bot for.
OCCASIONAL = re.compile("挽|哭|悼|偈|颂|赞|应制|帖子|郊|庙")

NOTE = re.compile(r"（[^（）]*）|〖[^〖〗]*〗")
CLEAN = re.compile(f"(?:[{HAN}]+[，。？！、；])+")
TITLE_NOISE = re.compile(
    r"[\s（].*|[一二三四五六七八九十百]+(?:首|绝句|绝|韵|章|咏)|[再次用依和奉前原元]+韵|^句$|绝句"
)


class Raw(NamedTuple):
    title: str
    author: str
    text: str
    source: str


def _json_poems(pattern: str, source: str) -> Iterator[Raw]:
    for path in fetch(POETRY + pattern):
        for poem in json.loads(path.read_bytes()):
            fields = poem.get("title", ""), poem["author"], "".join(poem["paragraphs"])
            title, author, text = map(simplified, fields)
            yield Raw(title, author, text, source)


def _raw_poems() -> Iterator[Raw]:
    yield from _json_poems("全唐诗/poet.tang.*", "tang")
    yield from song()
    for path in fetch("Werneror/Poetry/*.csv"):
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            yield Raw(row["题目"], row["作者"], simplified(row["内容"]), "later")
    yield from _json_poems("宋词/ci.song.*", "ci")


def song() -> Iterator[Raw]:
    return _json_poems("全唐诗/poet.song.*", "song")


def anthology() -> list[Raw]:
    return list(_json_poems("全唐诗/唐诗三百首.json", "tang"))


def _clean(text: str) -> str | None:
    """The verse without its editors' notes, or None if it has gaps."""
    while (shorter := NOTE.sub("", text)) != text:
        text = shorter
    text = re.sub("(?<=[，。？！])[，。]+", "", re.sub(r"[\[\]]", "", text))
    return text if CLEAN.fullmatch(text) else None


def split_of(first_line: str) -> Split:
    return Split(min(hashlib.sha256(first_line.encode()).digest()[0], Split.TRAIN))


def _group(source: str, lines: list[str]) -> str:
    if {len(line) for line in lines} not in ({5}, {7}) or len(lines) % 2 or source == "ci":
        return "free"
    if len(lines) in (4, 8):
        return "later" if source == "later" else "main"
    return "long" if len(lines) > 2 else "fragment"


def load() -> list[Document]:
    """Every distinct poem. None that is trained on shares a couplet with a held-out poem."""
    masters = {poem.author: "tang" for poem in anthology()} | dict.fromkeys(SONG_MASTERS, "song")
    poems: dict[tuple[str, ...], Document] = {}
    for raw in _raw_poems():
        if text := _clean(raw.text):
            lines = HAN_RUN.findall(text)
            title = "".join(HAN_RUN.findall(TITLE_NOISE.sub("", raw.title)))
            style = "" if OCCASIONAL.search(raw.title) else masters.get(raw.author, "")
            poem = Document(text, title, _group(raw.source, lines), style, split_of(lines[0]))
            poems.setdefault(tuple(lines[:2]), poem)
    held = {pair for p in poems.values() if p.split != Split.TRAIN for pair in _couplets(p)}
    return [p for p in poems.values() if p.split != Split.TRAIN or held.isdisjoint(_couplets(p))]


def _couplets(poem: Document) -> Iterator[tuple[str, str]]:
    lines = HAN_RUN.findall(poem.text)
    return zip(lines[::2], lines[1::2], strict=False)
