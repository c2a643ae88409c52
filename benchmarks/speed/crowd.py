"""Many users at once, through each platform's real library."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import product
from pathlib import Path
from tempfile import mkdtemp

import simcord
from simcord.interactions import base_payload

from benchmarks.speed.bots import dispatching
from benchmarks.speed.timing import Settings, Table, milliseconds, phrase
from bot.config import Config
from bot.dispatcher import Dispatcher
from bot.messages import Caller, Reply, Request
from tests.support.chats import discord_chat, telegram_chat
from tests.support.waiting import until

USERS = 200
SHORT_QUEUE = 50
PATIENCE = 300  # seconds
BUSY = "I am busy"
TICK = 0.005

type Timed = Callable[[Awaitable[list[str]]], Awaitable[None]]


def crowd(settings: Settings) -> Table:
    """200 users ask for an acrostic at once. Stalls include the stand-in platform's own work."""
    yield "platform", "queue", "poems", "busy", "lost", "slowest busy, ms", "all, s", "stall, ms"
    for platform, queue in product((_telegram, _discord), (Config().queue, SHORT_QUEUE)):
        folder = Path(mkdtemp(dir=settings.folder))  # or Redis would remember the last crowd
        found = asyncio.run(_measure(folder, platform, queue))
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

    async def clocked(caller: Caller, request: Request) -> Reply:
        began = time.perf_counter()  # simcord holds the dispatcher's own clock still
        reply = await answer(caller, request)
        refusals.append((time.perf_counter() - began) * (BUSY in reply.text))
        return reply

    async def timed(asking: Awaitable[list[str]]) -> None:
        began, watching = time.perf_counter(), asyncio.create_task(watch())
        replies = await asking
        watching.cancel()
        poems = sum(reply.count("。") == 2 and "，" in reply for reply in replies)
        busy = sum(BUSY in reply for reply in replies)
        row.extend([poems, busy, USERS - poems - busy, milliseconds(max(refusals))])
        row.extend([f"{time.perf_counter() - began:.1f}", milliseconds(max(stalls))])

    async with dispatching(folder, queue=queue) as dispatcher:
        answer, dispatcher.answer = dispatcher.answer, clocked
        await platform(dispatcher, timed)
    return row


async def _until(done: Callable[[], bool]) -> None:
    with suppress(TimeoutError):  # whatever has not come by then is lost
        await until(done, PATIENCE)


async def _telegram(dispatcher: Dispatcher, timed: Timed) -> None:
    async def ask() -> list[str]:
        for user in range(USERS):
            await chat.api.push(message=chat.api.message(f"/tiji {phrase(user)}", 100 + user))
            await asyncio.sleep(0)
        await _until(lambda: len(chat.api.sent()) > USERS)
        return [call["text"] for call in chat.api.sent()[1:]]

    async with telegram_chat(dispatcher) as chat:
        await chat.say("/tiji 我为秋香")
        await timed(ask())


async def _discord(dispatcher: Dispatcher, timed: Timed) -> None:
    """simcord's users take turns, so the crowd is sent as the gateway's own events."""

    def send(user: int, heads: str) -> simcord.InteractionResult:
        data = sent["data"] | {"options": [sent["data"]["options"][0] | {"value": heads}]}
        where = {"channel_id": int(sent["channel_id"]), "guild_id": int(sent["guild_id"])}
        record, event = base_payload(backend, type=sent["type"], user_id=user, data=data, **where)
        backend.emit("INTERACTION_CREATE", event)
        return simcord.InteractionResult(chat.env, record)

    async def ask() -> list[str]:
        results = []
        for number, user in enumerate(users):
            results.append(send(user.id, phrase(number)))
            await asyncio.sleep(0)
        await _until(lambda: all(result.response or result.followups for result in results))
        return [m.content for r in results for m in (r.response, *r.followups) if m]

    async with discord_chat(dispatcher) as chat:
        backend, guild = chat.env.backend, chat.members["ann"].guild
        users = [guild.add_member(chat.env.create_user(f"user{n}")) for n in range(USERS)]
        await chat.say("/tiji 我为秋香")
        sent = next(event for _, name, event in backend.transcript if name == "INTERACTION_CREATE")
        await timed(ask())
