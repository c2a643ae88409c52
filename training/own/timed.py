"""Timed lyrics (.lrc) and subtitles (.srt)."""

import re

from training.own.harvest import Entry, FormatError, Harvest

STAMP = re.compile(r"\[(\d{1,4}):(\d\d?)(?:[.:](\d{1,3}))?\]")
REPEATS = 16  # of one line, at most; or a small file could swell to any size
TITLE = re.compile(r"\[ti:(.*?)\]", re.IGNORECASE)
CREDIT = re.compile(
    r"(?:作?[词詞曲]|[编編]曲|制作人?|演唱|작사|작곡|편곡|lyrics by|composer)\s*[:：]", re.I
)
TIMING = re.compile(r"^[ \t]*\d+:\d+:\d+[,.]\d+[ \t]*-->.*", re.MULTILINE)
TAG = re.compile(r"<[^<>\n]*>|\{\\[^{}\n]*\}")


def read_lrc(text: str, harvest: Harvest) -> None:
    """A line with several stamps is sung at each."""
    sung = []
    for line in text.splitlines():
        words = TAG.sub("", STAMP.sub("", line)).strip()
        if CREDIT.match(words):
            harvest.dropped["credit"] += 1
        elif words:
            stamps = STAMP.findall(line)[:REPEATS]
            sung += [(int(m) * 60 + float(f"{s}.{part}"), words) for m, s, part in stamps]
    if text.strip() and not STAMP.search(text):
        raise FormatError("No line has a time such as [00:12.30]. If it is plain, name it .txt.")
    title = TITLE.search(text)
    lines = (words for _, words in sorted(sung, key=lambda line: line[0]))
    harvest.entries.append(Entry("\n".join(lines), title[1] if title else ""))


def read_srt(text: str, harvest: Harvest) -> None:
    _, *cues = TIMING.split(text)
    if text.strip() and not cues:
        raise FormatError("No cue has a time such as 00:00:01,000 --> 00:00:02,000.")
    lines = (TAG.sub("", line).strip(" \t-♪") for cue in cues for line in cue.splitlines())
    harvest.entries.append(
        Entry("\n".join(line for line in lines if line and not line.isdecimal()))
    )
