"""Rebuilds the generator's table of traditional forms: `python -m training.traditional`."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

from generator.chinese.script import HAN_RUN, simplified
from generator.chinese.traditional import TABLE, contexts
from training.corpora.sources import fetch
from training.corpora.tang_song import POETRY

# Simplified characters that stand for several words, and the forms that verse uses for them.
FORMS = """
斗斗鬥 干干乾幹 发發髮 里里裡 系系繫係 征征徵 几几幾 钟鐘鍾 须須鬚 云云雲 余余餘 谷谷穀 制制製
后后後 丑丑醜 历歷曆 复復複 松松鬆 面面麵 只只隻 尽盡儘 舍舍捨 范范範 郁郁鬱 姜姜薑 辟辟闢 获獲穫
御御禦 千千韆 秋秋鞦 咸咸鹹 冲沖衝 欲欲 烟煙 占占 回回 径徑 凄淒 于于於 向向 出出 家家 了了 困困
表表 别別
""".split()
VARIANTS = str.maketrans("裏鬬鬭鬪冲歴", "裡鬥鬥鬥沖歷")
LEAST = 2


def _lines() -> Iterator[str]:
    for path in fetch(POETRY + "全唐诗/poet.*"):
        for poem in json.loads(path.read_bytes()):
            yield from HAN_RUN.findall("".join(poem["paragraphs"]).translate(VARIANTS))


def table() -> dict[str, tuple[str, int]]:
    """Each character's usual form; and each context's, with its weight, where it matters."""
    forms = {row[0]: row[1:] for row in FORMS}
    counts = defaultdict[str, Counter[str]](Counter)
    for line in _lines():
        for at, simple in enumerate(plain := simplified(line)):
            if line[at] in forms.get(simple, ""):
                for context in contexts(plain, at):
                    counts[context][line[at]] += 1
    usual = {simple: counts[simple].most_common(1)[0][0] for simple in forms}
    found = {simple: (form, 0) for simple, form in usual.items()}
    for context, seen in counts.items():
        [(form, count)] = seen.most_common(1)
        # A context that agrees with the usual form is kept only if it can outweigh others.
        enough = 10 * LEAST if form in usual.values() else LEAST
        if len(context) > 1 and count >= enough and len(forms[context[1]]) > 1:
            found[context] = form, round(10 * (count + 1) / (seen.total() - count + 1))
    return found


if __name__ == "__main__":
    rows = (f"{context}\t{form}\t{weight}\n" for context, (form, weight) in sorted(table().items()))
    TABLE.write_text("".join(rows), "utf-8")
