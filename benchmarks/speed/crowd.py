"""Many users at once, through each platform's real library."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable
from itertools import product
from pathlib import Path

from benchmarks.speed.bots import dispatching
from benchmarks.speed.timing import Settings, Table, milliseconds, phrase
from bot.commands.table import COMMANDS
from bot.config import Config
from bot.dispatcher import Dispatcher
from tests.support.chats import discord_chat, telegram_chat

USERS = 200
SHORT_QUEUE = 50
TICK = 0.005

type Timed = Callable[[Awaitable[list[str]]], Awaitable[None]]


def crowd(settings: Settings) -> Table:
    """200 users ask for an acrostic at once. Stalls include the stand-in platform's own work."""
    yield "platform", "queue", "poems", "busy", "lost", "slowest busy, ms", "all, s", "stall, ms"
    for platform, queue in product((_telegram, _discord), (Config().queue, SHORT_QUEUE)):
        found = asyncio.run(_measure(settings.folder, platform, queue))
        yield platform.__name__.strip("_").title(), queue, *found


async def _measure(
    folder: Path, platform: Callable[[Dispatcher, Timed], Awaitable[None]], queue: int
) -> list[object]:
    """A refusal is timed inside the bot: a platform's own rate limit then holds up its delivery."""
    row: list[object] = []
    refusals, stalls = [0.0], [0.0]

    async def watch() -> None:
        while True:
            began = time.perf_counter()
            await asyncio.sleep(TICK)
            stalls.append(time.perf_counter() - began - TICK)

    async def timed(asking: Awaitable[list[str]]) -> None:
        gc.collect()
        gc.freeze()  # a bot's collector does not have torch to walk through
        began, watching = time.perf_counter(), asyncio.create_task(watch())
        replies = await asking
        watching.cancel()
        poems = sum(reply.count("。") == 2 and "，" in reply for reply in replies)
        busy = sum("I am busy" in reply for reply in replies)
        row.extend([poems, busy, USERS - poems - busy, milliseconds(max(refusals))])
        row.extend([f"{time.perf_counter() - began:.1f}", milliseconds(max(stalls))])

    async with dispatching(folder, queue=queue) as dispatcher:
        dispatcher.observe = lambda _, outcome, taken: refusals.append(taken * (outcome == "busy"))
        await platform(dispatcher, timed)
    return row


async def _telegram(dispatcher: Dispatcher, timed: Timed) -> None:
    async def ask() -> list[str]:
        for user in range(USERS):
            await chat.api.push(message=chat.api.message(f"/tiji {phrase(user)}", 100 + user))
            await asyncio.sleep(0)
        return [call["text"] for call in (await chat.api.wait(1 + USERS))[1:]]

    async with telegram_chat(dispatcher) as chat:
        await chat.say("/tiji 我为秋香")
        await timed(ask())


async def _discord(dispatcher: Dispatcher, timed: Timed) -> None:
    async def ask() -> list[str]:
        asked, argument = [], COMMANDS["tiji"].argument
        assert argument
        for number, user in enumerate(users):
            asked.append(asyncio.create_task(user.slash("tiji", **{argument.name: phrase(number)})))
            await asyncio.sleep(0)
        return [(r.response or r.followups[0]).content for r in await asyncio.gather(*asked)]

    async with discord_chat(dispatcher) as chat:
        users = [chat.env.create_user(f"user{number}") for number in range(USERS)]
        await chat.say("/tiji 我为秋香")
        await timed(ask())
