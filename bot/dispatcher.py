"""From request to reply: access, rate limit, session, options, command. Errors become replies."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from string.templatelib import Template
from typing import TYPE_CHECKING

from bot import pairs
from bot.commands.call import AUTO, BLOCKED, Call, Command, Services
from bot.commands.table import COMMANDS
from bot.config import Config
from bot.messages import Caller, Effect, Reply, Request, Span, Style
from bot.options import OPTIONS, SHOWN
from bot.state.profile import Profile
from bot.state.recent import Recent
from bot.state.sessions import Sessions, StorageError
from bot.suggestions import suggestions
from bot.voice import Voice, language_of
from bot.workers import BusyError, Workers
from generator import Avoid, CheckpointError, InputError, bounds

if TYPE_CHECKING:
    from bot.state.limits import Limiter
    from bot.state.trainers import Trainers

MAX_MESSAGE = 4096
OFFERS = 4

log = logging.getLogger(__name__)


class RefusedError(Exception):
    def __init__(self, outcome: str, told: Template, effect: Effect = Effect.SEND) -> None:
        self.outcome, self.told, self.effect = outcome, told, effect


class Dispatcher:
    def __init__(
        self,
        config: Config,
        workers: Workers,
        sessions: Sessions,
        limiter: Limiter | None = None,
        trainers: Trainers | None = None,
    ) -> None:
        self.config, self.limiter = config, limiter
        avoid = Avoid(config.blocked_words)
        self.services = Services(COMMANDS, sessions, workers, avoid, config, trainers)
        self._told_to_wait = Recent[float]()
        self.observe: Callable[[str, str, float], None] = lambda command, outcome, seconds: None

    async def answer(self, caller: Caller, request: Request) -> Reply:
        return (await self._observed(caller, request, offering=False))[0]

    async def offers(self, caller: Caller, request: Request) -> list[Reply]:
        """Several takes to choose from, none of them remembered; or one refusal."""
        return await self._observed(caller, request, offering=True)

    async def suggestions(self, caller: Caller, option: str, typed: str) -> list[str]:
        script = {"en": "Latin", "ko": "Hangul"}.get(language_of(caller.language) or "en", "Han")
        ids = {caller.user, caller.chat, caller.server} if self.services.sessions.available else ()
        models = self.services.workers.library.names(ids) if option == "model" else ()
        return suggestions(models, option, typed, script)

    async def _observed(self, caller: Caller, request: Request, *, offering: bool) -> list[Reply]:
        began = time.monotonic()
        outcome, replies = await self._replies(caller, request, offering=offering)
        name = request.command if request.command in COMMANDS else "unknown"
        self.observe(name, outcome, time.monotonic() - began)
        return replies

    async def _replies(
        self, caller: Caller, request: Request, *, offering: bool
    ) -> tuple[str, list[Reply]]:
        command = COMMANDS.get(request.command)
        say = Voice(language_of(caller.language) or self.config.language)
        try:
            profile = await Profile.read(self.services.sessions, caller)
            say = Voice(language_of(profile.setting("language")) or say.language)
            await self._admit(caller, command, profile)
            if not command or (command.button_only and not request.press):
                command = None
                raise InputError(t"There is no command /{request.command[:SHOWN]}.")
            call = self._call(command, caller, request, profile, say)
            return "ok", await self._offers(call) if offering else [await call.run()]
        except InputError as error:
            echoes = any(self.services.avoid.found_in(str(v)) for v in error.template.values)
            told = BLOCKED if echoes else error.template
            return "mistake", [_mistake(told, command, request, say)]
        except Exception as error:
            refused = _refusal(error, command)
            return refused.outcome, [Reply.of(say(refused.told), ok=False, effect=refused.effect)]

    async def _admit(self, caller: Caller, command: Command | None, profile: Profile) -> None:
        ids = profile.ids(caller)
        if not (caller.in_terminal or (command and command.for_anyone)):
            if ids.intersection(self.config.block):
                raise RefusedError("blocked", t"You cannot use this bot.", Effect.SHUN)
            if self.config.allow and ids.isdisjoint((*self.config.allow, *self.config.operators)):
                told = t"This bot is private. To be let in, send its operator what /whoami shows."
                raise RefusedError("blocked", told)
        if self.limiter and (wait := await self.limiter.wait(caller)):
            told = t"Too many requests. Try again in {wait} s."
            raise RefusedError("limited", told, self._telling(caller, wait))

    def _telling(self, caller: Caller, wait: int) -> Effect:
        """Once a wait: a group takes few messages a minute, and refusals would crowd out poems."""
        key, now = f"{caller.chat} {caller.user}", time.monotonic()
        if caller.in_group and now < self._told_to_wait.get(key, 0):
            return Effect.SHUN
        self._told_to_wait[key] = now + wait
        return Effect.SEND

    def _call(
        self, command: Command, caller: Caller, request: Request, profile: Profile, say: Voice
    ) -> Call:
        bounds.at_most(max(map(len, (request.text, *request.options.values()))), MAX_MESSAGE)
        text, typed = pairs.extract(request.text, command.options)
        typed |= request.options
        if request.seed is not None and "seed" in command.options:
            typed.setdefault("seed", str(request.seed))
        for name in (*typed, *(() if command.free else pairs.STRAY.findall(text))):
            if name not in command.options:
                raise _unknown(name[:SHOWN], command)
        return Call(
            command=command,
            caller=caller,
            text=text or (request.quoted if command.takes_quotes else ""),
            options={
                name: ""
                if value == AUTO and command.name == "settings"
                else OPTIONS[name].read(value)
                for name, value in typed.items()
            },
            profile=profile,
            say=say,
            services=self.services,
            press=request.press,
            upload=request.upload,
        )

    async def _offers(self, call: Call) -> list[Reply]:
        if not (call.command.stands_alone and "seed" in call.command.options):
            raise InputError(t"/{call.command.name} works only in a chat.")
        calls = (replace(call, offer=number) for number in range(OFFERS))
        replies = await asyncio.gather(*(each.run() for each in calls))
        return list({reply.text: reply for reply in replies}.values())


def _refusal(error: Exception, command: Command | None) -> RefusedError:
    match error:
        case RefusedError():
            return error
        case BusyError():
            return RefusedError("busy", t"I am busy. Try again in a moment.")
        case StorageError():
            told = t"My storage is not answering, so that was not done. Poems still work."
            return RefusedError("no_storage", told)
        case CheckpointError() | OSError():
            log.error("/%s failed: %s", command and command.name, error)
        case _:
            log.error("/%s failed", command and command.name, exc_info=error)
    return RefusedError("error", t"Something went wrong on my side. Try again later.")


def _unknown(name: str, command: Command) -> InputError:
    if not command.options:
        return InputError(t"/{command.name} takes no options.")
    allowed = ", ".join(command.options)
    return InputError(t"/{command.name} has no option “{name}”. It has: {allowed}.")


def _mistake(told: Template, command: Command | None, request: Request, say: Voice) -> Reply:
    spans = [Span(say(told))]
    if not (request.press or (command and command.for_admins)):
        example = (command if command and command.stands_alone else COMMANDS["tiji"]).example
        spans += [Span(f"\n{say(t'For example:')} "), Span(say.example(example), Style.CODE)]
    return Reply(spans, ok=False)
