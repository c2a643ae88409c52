"""What a command is, and what its handler is given."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from string.templatelib import Template
from typing import Any

from pydantic import BaseModel

from bot.messages import Caller, Reply
from bot.state.sessions import Sessions
from bot.workers import Workers


class Take(BaseModel, frozen=True):
    """A request and the lines that answered it. Stored, so a new field needs a default."""

    command: str
    text: str
    options: dict[str, Any]
    lines: list[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    command: Command
    caller: Caller
    text: str
    options: Mapping[str, Any]  # those in the message, already checked
    saved: Mapping[str, Any]  # the user's defaults
    commands: Mapping[str, Command]
    sessions: Sessions
    workers: Workers
    unlike: Sequence[str] = ()  # the lines that this is to be another take of

    @property
    def wishes(self) -> dict[str, Any]:
        """The options in force: the message's own, over the saved ones that this command takes."""
        saved = {name: value for name, value in self.saved.items() if name in self.command.options}
        return saved | dict(self.options)

    async def keep(self, lines: Sequence[str]) -> None:
        take = Take(
            command=self.command.name, text=self.text, options=dict(self.options), lines=list(lines)
        )
        await self.sessions.remember(self.caller.user, self._last, take.model_dump_json())

    async def last(self) -> Take | None:
        stored = await self.sessions.recall(self.caller.user, self._last)
        return Take.model_validate_json(stored) if stored else None

    @property
    def _last(self) -> str:
        """One for each chat, so that a group never sees what was asked in private."""
        return f"last:{self.caller.chat}"


@dataclass(frozen=True, slots=True)
class Argument:
    name: str
    help: Template


@dataclass(frozen=True, slots=True, kw_only=True)
class Command:
    name: str
    summary: Template
    run: Callable[[Call], Awaitable[Reply]]
    example: str
    argument: Argument | None = None
    options: tuple[str, ...] = ()
