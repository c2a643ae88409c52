"""Reads a request from a text message or a button."""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

from bot.commands.table import COMMANDS
from bot.messages import Press, Request
from generator.chinese.script import simplified

# The name ends at the first character that cannot be in one, so `/tiji我为秋香` works.
COMMAND = re.compile(
    r"[/／]([a-z0-9_]+)(?:@([a-z0-9_]+))?(.*)", re.ASCII | re.IGNORECASE | re.DOTALL
)
# Telegram has no commands in these scripts, so the best-known ones also work without a slash.
BARE = re.compile(r"(?:藏[头頭][诗詩]|[이삼사오nN]행시)([\s:：]|$)?(.*)", re.DOTALL)
ALIASES = {alias: command.name for command in COMMANDS.values() for alias in command.names or ()}
ALIASES["设定"] = "settings"  # Taiwan's word for it


class Parsed(NamedTuple):
    request: Request
    addressee: str  # the bot named after `@`, in lower case; empty if none is
    is_command: bool


def parse(message: str) -> Parsed:
    """Text that names no command is a phrase for /tiji."""
    message = unicodedata.normalize("NFC", message).strip()
    if found := BARE.match(message.removeprefix("/")):
        # Run together with other words, as in 藏头诗是什么, it may be a group's own talk.
        meant = found[1] is not None or message.startswith("/")
        return Parsed(Request("tiji", found[2]), "", is_command=meant)
    if found := COMMAND.match(message):
        name, addressee, text = found.groups("")
        return Parsed(Request(name.lower(), text), addressee.lower(), is_command=True)
    if message.startswith(("/", "／")):
        opening = simplified(message[1:8])
        if alias := max(filter(opening.startswith, ALIASES), key=len, default=""):
            return Parsed(Request(ALIASES[alias], message[1 + len(alias) :]), "", is_command=True)
    return Parsed(Request("tiji", message), "", is_command=False)


def pressed(data: str) -> Request:
    """A button holds its owner, its take and a command, parted by spaces."""
    owner, _, rest = data.partition(" ")
    take, _, command = rest.partition(" ")
    return replace(parse(f"/{command}").request, press=Press(owner, take))
