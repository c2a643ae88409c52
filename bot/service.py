"""`tiji run`: one process for every platform that has a token."""

import asyncio
import logging
import signal
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from bot.adapters import terminal
from bot.adapters.platform import Platform, UnreachableError
from bot.config import Config, Environment, revealed
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state.limits import Limiter
from bot.state.link import connect
from bot.state.redis_sessions import RedisSessions
from bot.state.trainers import Trainers
from bot.workers import Workers
from generator import TijiError
from generator.store import Store

LONGEST_WAIT = 120  # seconds between attempts; Discord resets a token after 1,000 logins a day

log = logging.getLogger(__name__)


async def serve(config: Config, environment: Environment) -> None:
    task = asyncio.current_task()
    assert task
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    workers = Workers(Library(Store()), config.workers, config.queue)
    with suppress(asyncio.CancelledError):
        async with connect(revealed(environment.redis_url)) as link:
            await workers.run(lambda: workers.library.writer("tiji").write())  # warms it up
            sessions = RedisSessions(link, timedelta(days=config.memory_days))
            await sessions.mirror_groups()
            dispatcher = Dispatcher(
                config, workers, sessions, Limiter(link, config.limits), Trainers(link)
            )
            watching = asyncio.create_task(link.watch(sessions.mirror_groups))
            try:
                await _serve(dispatcher, environment)
            finally:
                watching.cancel()


async def _serve(dispatcher: Dispatcher, environment: Environment) -> None:
    if not (makers := _makers(dispatcher, environment)):
        await terminal.chat(dispatcher)
        return
    from bot import health

    platforms: dict[str, Platform | None] = dict.fromkeys(makers)
    async with (
        health.serving(environment.tiji_health_address, dispatcher, platforms),
        asyncio.TaskGroup() as group,
    ):
        for name, make in makers.items():
            group.create_task(_alone(name, make, platforms))
    raise TijiError("No platform is left to serve.")


def _makers(dispatcher: Dispatcher, environment: Environment) -> dict[str, Callable[[], Platform]]:
    """Each library is slow to import, so only those with a token are."""
    makers: dict[str, Callable[[], Platform]] = {}
    if environment.telegram_token:
        from bot.adapters.telegram import TelegramBot

        makers["telegram"] = lambda: TelegramBot(dispatcher, environment)
    if environment.discord_token:
        from bot.adapters.discord import DiscordBot

        makers["discord"] = lambda: DiscordBot(dispatcher, environment)
    return makers


async def _alone(
    name: str, make: Callable[[], Platform], platforms: dict[str, Platform | None]
) -> None:
    """One platform's failure leaves the other serving. It is logged, which hides any token."""
    wait = 1
    while True:
        try:
            platforms[name] = platform = make()
            await platform.serve()
            return
        except UnreachableError as error:
            log.warning("%s Trying again in %d s.", error, wait)
        except TijiError as error:  # only the operator can mend it
            log.error("%s", error)
            return
        except Exception:
            log.exception("%s stopped. Trying again in %d s.", name.title(), wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT)
