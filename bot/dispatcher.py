"""From request to reply: rate limit, session, options, command. Errors become replies here."""

import logging
from dataclasses import dataclass

from redis import RedisError

from bot import options
from bot.commands.call import Call, Command
from bot.commands.table import COMMANDS
from bot.messages import Caller, Reply, Request
from bot.options import OPTIONS
from bot.state.limits import Limiter
from bot.state.sessions import Sessions
from bot.workers import BusyError, Workers
from generator import CheckpointError, InputError

MAX_MESSAGE = 4096

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Dispatcher:
    workers: Workers
    sessions: Sessions
    limiter: Limiter | None = None

    async def answer(self, caller: Caller, request: Request) -> Reply:
        command = COMMANDS.get(request.command)
        try:
            if self.limiter and (wait := await self.limiter.wait(caller)):
                return Reply.of(f"Too many requests. Try again in {wait} s.", ok=False)
            if not command:
                raise InputError(t"There is no command /{request.command[: options.SHOWN]}.")
            return await command.run(await self._call(command, caller, request))
        except InputError as error:
            example = command.example if command and command.name != "again" else "/tiji 我为秋香"
            return Reply.of(str(error), f"For example: {example}", ok=False)
        except BusyError:
            return Reply.of("I am busy. Try again in a moment.", ok=False)
        except (CheckpointError, RedisError) as error:
            log.error("/%s failed: %s", request.command, error)
        except Exception:
            log.exception("/%s failed", request.command)
        return Reply.of("Something went wrong on my side. Try again later.", ok=False)

    async def _call(self, command: Command, caller: Caller, request: Request) -> Call:
        if (size := len(request.text)) > MAX_MESSAGE:
            raise InputError(t"That is {size} characters; the limit is {MAX_MESSAGE}.")
        text, typed = options.extract(request.text)
        typed |= request.options
        if request.seed is not None and "seed" in command.options:
            typed.setdefault("seed", str(request.seed))
        for name in (*typed, *options.strays(text)):
            if name not in command.options:
                raise options.unknown(name, command.name, command.options)
        saved = await self.sessions.settings(caller.user)
        return Call(
            command=command,
            caller=caller,
            text=text,
            options={name: OPTIONS[name].read(value) for name, value in typed.items()},
            saved={name: OPTIONS[name].read(value) for name, value in saved.items()},
            commands=COMMANDS,
            sessions=self.sessions,
            workers=self.workers,
        )
