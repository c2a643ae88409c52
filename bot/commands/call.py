"""What a command is, and what its handler is given."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from string.templatelib import Template
from typing import TYPE_CHECKING, Any

from bot.config import Config
from bot.messages import Button, Caller, Press, Reply, Upload
from bot.options import OPTIONS, Option
from bot.state.profile import Profile
from bot.state.sessions import Sessions
from bot.voice import Names, Voice
from bot.workers import Workers
from generator import Avoid, InputError

if TYPE_CHECKING:
    from bot.state.trainers import Trainers

AUTO = "auto"  # the value that clears a setting
BLOCKED = t"That has a word which this bot’s operator has blocked."


@dataclass(frozen=True, slots=True, kw_only=True)
class Command:
    name: str
    run: Callable[[Call], Awaitable[Reply]]
    names: Names | None = None
    summary: Template | None = None  # None keeps it out of menus and /help
    example: str = ""
    argument: Option | None = None  # its text, as Discord asks for it
    options: tuple[str, ...] = ()
    free: bool = False  # its text is a prompt, in which a stray `=` is text
    stands_alone: bool = True  # it needs no earlier reply
    follows: bool = False  # sent in reply to a poem, it acts on that poem
    personal: bool = False  # only the user sees the reply, where the platform can do that
    for_anyone: bool = False  # even those whom the bot does not serve
    for_admins: bool = False
    takes_file: bool = False
    button_only: bool = False

    @property
    def takes_quotes(self) -> bool:
        return self.argument is not None and not self.personal


@dataclass(frozen=True, slots=True)
class Services:
    commands: Mapping[str, Command]
    sessions: Sessions
    workers: Workers
    avoid: Avoid
    config: Config
    trainers: Trainers | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    command: Command
    caller: Caller
    text: str
    options: Mapping[str, Any]  # those in the message, already checked
    profile: Profile
    say: Voice
    services: Services
    press: Press | None = None
    upload: Upload | None = None
    offer: int | None = None  # which of several takes on offer this is
    unlike: Sequence[str] = ()  # the lines that this is to be another take of
    keep: Mapping[int, str] = field(default_factory=dict)  # lines to leave as they are
    after: str = ""  # the text that this carries on from

    async def run(self) -> Reply:
        if self.profile.switched_off(name := self.command.name):
            return Reply.of(self.say(t"/{name} is switched off in this group."), ok=False)
        self.screen(self.text, self.options.get("topic", ""), self.options.get("start", ""))
        return await self.command.run(self)

    def screen(self, *texts: str) -> None:
        if any(map(self.services.avoid.found_in, texts)):
            raise InputError(BLOCKED)

    @property
    def wishes(self) -> dict[str, Any]:
        """The options in force: the message's own, over the saved ones that this command takes."""
        saved = {name: self.profile.setting(name) for name in self.command.options}
        read = {name: OPTIONS[name].read(value) for name, value in saved.items() if value}
        return read | dict(self.options)

    @property
    def ids(self) -> set[str]:
        """Those that a model's audience may name. An inline offer can be sent anywhere."""
        if self.offer is not None or not self.services.sessions.available:
            return set()
        return self.profile.ids(self.caller)

    @property
    def by_operator(self) -> bool:
        return self.caller.in_terminal or self.caller.user in self.services.config.operators

    async def pressed_own(self) -> bool:
        """Whether a button was pressed by its owner. Admins own what was asked anonymously."""
        if not self.press or self.press.owner == self.caller.user:
            return self.press is not None
        return self.press.owner == self.caller.chat and await self.caller.manages()

    def button(self, label: str, command: str, take: str = "-", owner: str = "") -> Button:
        return Button(label, f"{owner or self.caller.user} {take} {command}")
