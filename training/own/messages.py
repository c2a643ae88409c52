"""Keeps what people said in a chat, less whatever would identify or reach someone."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from training.own.harvest import Entry, Harvest

COMMAND = re.compile(r"\s*(?:[/／]\w|![a-z]|藏[头頭][诗詩]\s|[이삼사오]행시\s)")
PLACEHOLDER = re.compile(
    r"(?:사진(?: \d+장)?|동영상|이모티콘|음성메시지|삭제된 메시지입니다\.?"
    r"|(?:파일|지도|연락처|샵검색): .*"
    r"|Photos?|Video|Emoticons?|.*님이 (?:들어왔|나갔)습니다\.?)?"
)
IDENTIFIER = re.compile(
    r"""
    (?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+               # an e-mail address
    | (?:https?://|tg://|www\.)\S+
    | (?<![\w.-])(?:[\w-]+\.)+[a-z]{2,}\b(?:/\S*)?          # a link with no scheme
    | <(?:@[!&]?|\#|a?:\w+:)\d+> | @\S+                     # a mention, or a server's emoji
    | [+(]{0,2}\d(?:[ ().-]{0,2}\d){6,}                     # a phone or card number
    """,
    re.ASCII | re.VERBOSE,
)


class Message(NamedTuple):
    text: str
    sender: str = ""  # left out where the export says who is a bot
    reason: str = ""  # why the export itself rules it out
    id: int | None = None
    answers: int | None = None


def keep(messages: Sequence[Message], harvest: Harvest) -> None:
    harvest.private = True
    bots = _bots([message for message in messages if message.reason != "service message"])
    for message in messages:
        text = IDENTIFIER.sub(" ", message.text).strip()
        if message.reason or message.sender in bots:
            harvest.dropped[message.reason or "bot reply"] += 1
        elif COMMAND.match(message.text):
            harvest.dropped["command"] += 1
        elif PLACEHOLDER.fullmatch(text):
            harvest.dropped["media, link or mention alone"] += 1
        else:
            harvest.entries.append(Entry(text))


def _bots(messages: Sequence[Message]) -> set[str]:
    """Where an export does not mark bots: they give no commands, and mostly answer them."""
    commands = {m.id for m in messages if m.id is not None and COMMAND.match(m.text)}
    sent, answered, people, after_command = Counter[str](), Counter[str](), {""}, False
    for message in messages:
        sent[message.sender] += 1
        answered[message.sender] += 2 if message.answers in commands else after_command
        if after_command := COMMAND.match(message.text) is not None:
            people.add(message.sender)
    named = {sender for sender in sent if re.search(r"(?:Bot|[\W_]bot|봇|机器人)$", sender)}
    return (named | {s for s, count in answered.items() if count > max(1, sent[s] / 2)}) - people
