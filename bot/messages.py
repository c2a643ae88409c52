"""What passes between the adapters and the dispatcher."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, Self


async def _never() -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Caller:
    """Ids name their platform: `telegram:123`."""

    user: str
    chat: str
    server: str = ""  # the Discord server that the chat is a channel of
    in_group: bool = False
    language: str = ""  # the client's, as the platform gives it
    manages: Callable[[], Awaitable[bool]] = _never  # whether the user is the group's admin

    @property
    def group(self) -> str:
        return self.server or self.chat

    @property
    def in_terminal(self) -> bool:
        return self.user.startswith("terminal:")


class Press(NamedTuple):
    """A press of a button under a reply to `owner`. Clients can forge it, so it grants nothing."""

    owner: str
    take: str  # the id of the writing that it is under, or "-"


class Upload(NamedTuple):
    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True)
class Request:
    command: str
    text: str = ""  # may hold `key=value` options, which the dispatcher takes out
    options: Mapping[str, str] = field(default_factory=dict)
    quoted: str = ""  # another message's text, to use if there is none
    seed: int | None = None  # for a command that takes one and is given none
    press: Press | None = None
    upload: Upload | None = None


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    CODE = auto()  # for copying; only ever the bot's own words


class Span(NamedTuple):
    """Plain text. Each adapter sees to it that its platform does not read it as markup."""

    text: str
    style: Style = Style.PLAIN


class Button(NamedTuple):
    label: str
    data: str  # what `parsing.pressed` reads; at most 64 bytes


class Effect(Enum):
    SEND = auto()
    EDIT = auto()  # replace the message whose button was pressed
    DELETE = auto()  # remove that message
    SHUN = auto()  # say nothing, where the platform allows that


@dataclass(frozen=True, slots=True)
class Reply:
    spans: Sequence[Span]
    ok: bool = True
    facts: Mapping[str, object] = field(default_factory=dict)  # for `tiji say --json`
    buttons: Sequence[Sequence[Button]] = ()  # at most five rows of five
    image: bytes | None = None  # a JPEG, sent in place of the text
    effect: Effect = Effect.SEND
    sequels: AsyncIterator[Reply] | None = None  # each is to replace the message in turn

    @classmethod
    def of(cls, *lines: str, ok: bool = True, effect: Effect = Effect.SEND) -> Self:
        return cls([Span("\n".join(lines))], ok, effect=effect)

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)
