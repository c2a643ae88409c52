"""`tiji run`: one process for every platform that has a token."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from datetime import timedelta

from bot.adapters import terminal
from bot.config import Config, Environment
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state import server
from bot.state.limits import Limiter
from bot.state.sessions import RedisSessions
from bot.workers import Workers
from generator import TijiError
from generator.store import Store

log = logging.getLogger(__name__)


async def serve(config: Config, environment: Environment) -> None:
    task = asyncio.current_task()
    assert task
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    workers = Workers(Library(Store()), config.workers, config.queue)
    url = environment.redis_url and environment.redis_url.get_secret_value()
    with suppress(asyncio.CancelledError):
        async with server.connect(url or None) as redis:
            await workers.write("tiji", lambda poet: poet.poem())  # so the first user need not wait
            sessions = RedisSessions(redis, timedelta(days=config.memory_days))
            dispatcher = Dispatcher(workers, sessions, Limiter(redis, config.limits))
            if platforms := _platforms(dispatcher, environment):
                async with asyncio.TaskGroup() as group:
                    for platform in platforms:
                        group.create_task(_alone(platform))
                raise TijiError("No platform is left to serve.")
            await terminal.chat(dispatcher)


def _platforms(
    dispatcher: Dispatcher, environment: Environment
) -> list[Coroutine[None, None, None]]:
    """Each library is slow to import, so only those with a token are."""
    platforms = []
    if token := environment.telegram_token:
        from bot.adapters.telegram import TelegramBot

        bot = TelegramBot(
            dispatcher, token.get_secret_value().strip(), environment.telegram_api_url
        )
        platforms.append(bot.serve())
    if token := environment.discord_token:
        from bot.adapters.discord import DiscordBot

        platforms.append(DiscordBot(dispatcher).serve(token.get_secret_value().strip()))
    return platforms


async def _alone(platform: Coroutine[None, None, None]) -> None:
    """One platform's failure leaves the other serving. It is logged, which hides any token."""
    try:
        await platform
    except TijiError as error:
        log.error("%s", error)
    except Exception:
        log.exception("A platform stopped")
