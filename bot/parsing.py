"""Reads a command from a text message."""

import re
from typing import NamedTuple

from bot.messages import Request

# The name ends at the first character that cannot be in one, so `/tiji我为秋香` works.
COMMAND = re.compile(
    r"[/／]([a-z0-9_]+)(?:@([a-z0-9_]+))?(.*)", re.ASCII | re.IGNORECASE | re.DOTALL
)


class Parsed(NamedTuple):
    request: Request
    addressee: str  # the bot named after `@`, in lower case; empty if none is
    is_command: bool


def parse(message: str) -> Parsed:
    """Text that names no command is a phrase for /tiji."""
    if found := COMMAND.match(message.strip()):
        name, addressee, text = found.groups("")
        return Parsed(Request(name.lower(), text), addressee.lower(), is_command=True)
    return Parsed(Request("tiji", message), "", is_command=False)
