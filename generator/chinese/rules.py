"""The rules of regulated verse (近体诗), stated once for the writer and the checker.

In a pattern P is a level tone, Z an oblique one, and x either. Lines of types a and b end
oblique; A and B end level, and rhyme.
"""

from typing import Final

LEVEL: Final = "P"
OBLIQUE: Final = "Z"
EITHER: Final = "x"
WIDTHS = (5, 7)

_PREFIX = {"a": "xP", "A": "xP", "b": "xZ", "B": "xZ"}
_WRITTEN = {
    "a": ("xZPPZ", "xZZPZ"),
    "A": ("xZZPP",),
    "b": ("xPPZZ", "PPZPZ"),
    "B": ("PPxZP", "ZPPZP"),
}
_TOLERATED = {"b": ("PPZZZ",)}  # 三仄尾: common in Tang verse, frowned on later

# These three describe a line's last five characters.
NEEDS_RESCUE = "xZxZZ"  # 大拗, of type a: sound only if the next line's third is level
LONE_LEVEL = "ZPZZP"  # 孤平
THREE_LEVEL = "xZPPP"  # 三平尾

NEIGHBOURS = "东冬 江阳 支微齐 鱼虞 佳灰 真文元 元寒删先 萧肴豪 庚青蒸 覃盐咸".split()


def widened(kind: str, five: str, width: int) -> str:
    return _PREFIX[kind] + five if width == 7 else five


def patterns(kind: str, width: int, *, tolerant: bool = False) -> list[str]:
    """The tone patterns that tiji writes or, if `tolerant`, accepts from others."""
    fives = _WRITTEN[kind] + (_TOLERATED.get(kind, ()) if tolerant else ())
    return [widened(kind, five, width) for five in fives]


def kinds(line: int) -> str:
    """The types open to a line, counting from 0: only the first may choose whether to rhyme."""
    return "abAB" if line == 0 else "AB" if line % 2 else "ab"


def follows(before: str, line: int) -> str:
    """The type of a line: 对 opposes it to its partner, and 粘 joins it to the couplet before."""
    if line % 2:
        return "B" if before in "aA" else "A"
    return before.lower()


def plans(lines: int) -> list[str]:
    found = list(kinds(0))
    for line in range(1, lines):
        found = [plan + follows(plan[-1], line) for plan in found]
    return found


def fits(symbol: str, tones: str) -> bool:
    return symbol == EITHER or symbol in tones


def neighbours(first: str, second: str) -> bool:
    return any(first in family and second in family for family in NEIGHBOURS)


def parallel_lines(lines: int) -> range:
    """The lines of the couplets that should be parallel: all but the first and the last."""
    return range(2, lines - 2)


def form_name(lines: int) -> str:
    return {2: "epigraph", 4: "jueju", 6: "xiaolu", 8: "lushi"}.get(lines, "pailu")
