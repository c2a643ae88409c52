"""Plain text: a poem a line, with or without `title:`, or poems parted by blank lines."""

import re
from collections.abc import Iterator, Sequence

from generator.chinese.script import HAN_RUN
from training.own import kakao
from training.own.harvest import Entry, FormatError, Harvest

# A colon after a comma or a full stop is part of the poem.
TITLED = re.compile(r"([^:：，。！？]{0,80})[:：](.+)")
MARKS = re.compile("[，。！？；,.!?;]")
NOT_CHINESE = re.compile("[ぁ-ヺ가-힣]")
DISCORD_TEXT = re.compile(r"\s*={20,}\nGuild: ")


def read(text: str, harvest: Harvest) -> None:
    if DISCORD_TEXT.match(text):
        raise FormatError("This export does not say who is a bot. Export the channel as JSON.")
    if kakao.is_export(text):
        kakao.read(text, harvest)
        return
    blocks = [
        [line.strip() for line in block.strip().splitlines()]
        for block in re.split(r"\n\s*\n", text)
    ]
    lines = [line for block in blocks for line in block]
    if _mostly([_is_whole(line) for line in lines]):
        harvest.entries += _one_a_line(lines, harvest)
    elif _mostly([len(block) > 1 for block in blocks]) and len(blocks) > 2:
        harvest.entries += (_poem(block) for block in blocks if block)
    elif _mostly([_clauses(line) > 1 for line in lines]):  # a couplet a line
        harvest.entries += _one_a_line(lines, harvest)
    else:
        harvest.entries.append(Entry("\n".join(lines)))


def _mostly(votes: Sequence[bool]) -> bool:
    return sum(votes) > 0.6 * len(votes)


def _clauses(line: str) -> int:
    return 0 if NOT_CHINESE.search(line) else len(HAN_RUN.findall(line))


def _is_whole(line: str) -> bool:
    return TITLED.fullmatch(line) is not None or _clauses(line) > 3


def _one_a_line(lines: Sequence[str], harvest: Harvest) -> Iterator[Entry]:
    for line in lines:
        if titled := TITLED.fullmatch(line):
            yield Entry(titled[2], titled[1])
        elif line.startswith("#") or not (MARKS.search(line) or _is_whole(line)):
            harvest.dropped["heading"] += 1
        else:
            yield Entry(line)


def _poem(block: list[str]) -> Entry:
    """A title and an author stand out from Chinese verse by having no marks, or another length."""
    last = block[-1]
    regular = MARKS.search(last) or (len(block) > 2 and len(last) == len(block[-2]) in (5, 7))
    heading = 0
    while regular and _clauses(last) and heading < min(2, len(block) - 1):
        line = block[heading]
        if MARKS.search(line) or (len(line) == len(last) and not MARKS.search(last)):
            break
        heading += 1
    return Entry("\n".join(block[heading:]), block[0] if heading else "")
