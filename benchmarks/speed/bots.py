"""A dispatcher as `tiji run` builds it, on a Redis of its own, with no rate limit in reach."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.config import Config
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state.limits import Limiter
from bot.state.link import Link
from bot.state.redis_sessions import RedisSessions
from bot.state.trainers import Trainers
from bot.workers import Workers
from broker.server import private_server
from generator.store import Store


@asynccontextmanager
async def dispatching(folder: Path, **settings: object) -> AsyncIterator[Dispatcher]:
    plenty = {"requests": 10_000}
    config = Config.model_validate({"limits": {"user": plenty, "chat": plenty}, **settings})
    workers = Workers(Library(Store(folder / "models")), config.workers, config.queue)
    with private_server(folder / "redis") as socket:
        link = Link(f"unix://{socket}")
        async with link.redis:
            limiter = Limiter(link, config.limits)
            yield Dispatcher(config, workers, RedisSessions(link), limiter, Trainers(link))
