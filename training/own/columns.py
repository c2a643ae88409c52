"""Which column of a table, or key of a record, holds the text and which the title."""

import re
from collections.abc import Iterable

from generator.chinese.script import simplified
from training.own.harvest import FormatError

TEXT = """text content contents body poem poems paragraphs lyrics lyric verse lines line message
正文 内容 诗句 诗文 诗词 歌词 文本 가사 내용 본문 本文 歌詞""".split()
TITLE = "title name rhythmic 标题 题目 诗名 诗题 歌名 词牌 제목 タイトル 题名".split()


def folded(name: str) -> str:
    return simplified(re.sub(r"[\W_]", "", name.lower()))


def text_key(names: Iterable[str]) -> str | None:
    found = [name for name in names if folded(name) in TEXT]
    found = [name for name in found if folded(name) not in ("line", "lines")] or found
    if len(found) > 1:
        raise FormatError(f"Both “{found[0]}” and “{found[1]}” could be the text. Rename one.")
    return next(iter(found), None)


def title_key(names: Iterable[str]) -> str | None:
    by_fold = {folded(name): name for name in names}
    return next((by_fold[title] for title in TITLE if title in by_fold), None)


def no_text(names: Iterable[str]) -> FormatError:
    shown = ", ".join(name[:20] for name in list(names)[:8])
    return FormatError(f"None of these is named as the text: {shown}. Name one “text”.")
