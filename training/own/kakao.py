"""KakaoTalk's text exports, from Windows, Android and iOS."""

import re

from training.own import messages
from training.own.harvest import Harvest
from training.own.messages import Message

HALF = r"(?:오전|오후|[AP]M|上午|下午|午前|午後)"
TIME = rf"(?:{HALF}\s?)?\d\d?:\d\d(?::\d\d)?(?:\s{HALF})?"
DATE = r"(?:\d{4}[년年./-] ?\d\d?[월月./-] ?\d\d?[일日.]?|[A-Z][a-z]+ \d\d?, \d{4}(?:,| at)?)"
WINDOWS = re.compile(rf"\[(?P<sender>.{{1,80}}?)\] \[{TIME}\] ?(?P<text>.*)")
PHONE = re.compile(rf"{DATE} {TIME}, (?P<sender>.{{1,80}}?) : ?(?P<text>.*)")
NOTICE = re.compile(
    rf"-{{5,}}.*|{DATE}(?: .요일| {TIME}(?:[,:] .*)?)|[A-Z][a-z]+day, {DATE}"
    r"|.*님[이을] (?:들어왔|나갔|초대했|초대하였|내보냈)습니다\.?"
    r"|.* (?:joined|left) this chatroom\."
)


def _opening(line: str) -> re.Match[str] | None:
    return WINDOWS.match(line) or PHONE.match(line)


def is_export(text: str) -> bool:
    return any(map(_opening, text[:20_000].splitlines()))


def read(text: str, harvest: Harvest) -> None:
    """A line with no stamp goes on from the one before. So the heading joins a service message."""
    found = [(Message("", reason="service message"), [""])]
    for line in text.splitlines():
        if opening := _opening(line):
            found.append((Message("", opening["sender"]), [opening["text"]]))
        elif NOTICE.fullmatch(line.strip()):
            found.append((Message("", reason="service message"), []))
        else:
            found[-1][1].append(line)
    messages.keep([m._replace(text="\n".join(lines)) for m, lines in found], harvest)
