"""What passes between the adapters and the dispatcher."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self


@dataclass(frozen=True, slots=True)
class Caller:
    """Ids name their platform: `telegram:123`."""

    user: str
    chat: str


@dataclass(frozen=True, slots=True)
class Request:
    command: str
    text: str = ""  # may hold `key=value` options, which the dispatcher takes out
    options: Mapping[str, str] = field(default_factory=dict)
    seed: int | None = None  # for a command that takes one and is given none


class Span(NamedTuple):
    """Plain text. Each adapter sees to it that its platform does not read it as markup."""

    text: str
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    spans: Sequence[Span]
    ok: bool = True
    facts: Mapping[str, object] = field(default_factory=dict)  # for `tiji say --json`

    @classmethod
    def of(cls, *lines: str, ok: bool = True) -> Self:
        return cls([Span("\n".join(lines))], ok)

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)
