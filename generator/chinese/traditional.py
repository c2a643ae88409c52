"""Traditional characters for verse. OpenCC knows modern words, and reads 斗酒 as 鬥酒."""

from functools import cache
from pathlib import Path

from generator.chinese.script import traditional

TABLE = Path(__file__).parent / "data/traditional.tsv"


def contexts(text: str, at: int) -> tuple[str, str, str]:
    """A character alone, with the one before it, and with the one after it."""
    before, character, after = list(f"_{text}_"[at : at + 3])
    return character, f"{before}{character}*", f"*{character}{after}"


@cache
def _table() -> dict[str, tuple[int, str]]:
    rows = map(str.split, TABLE.read_text("utf-8").splitlines())
    return {context: (int(weight), form) for context, form, weight in rows}


def traditional_verse(text: str) -> str:
    """Where a character has several forms, the one that its surest neighbour has in the corpus."""
    table = _table()
    return "".join(
        max((table[c] for c in contexts(text, at) if c in table), default=(0, usual))[1]
        for at, usual in enumerate(traditional(text))
    )
