"""Each command, small and large, by each way in."""

import asyncio
import json
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.speed.bots import dispatching
from benchmarks.speed.timing import BIN, Settings, Table, environment, milliseconds, pinned
from generator import Poet, Writer, check
from generator.model import Model
from generator.store import Store
from tests.support.chats import TelegramChat, discord_chat, telegram_chat

HEADS = "天地玄黄宇宙洪荒日月盈昃辰宿列张寒来暑往秋收冬藏闰余成岁律吕调阳"
LINE = "五百里滇池奔来眼底，披襟岸帻，喜茫茫空阔无边，看东骧神骏，西翥灵仪"
POEM = "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"
PROMPT = "Now is the winter of our discontent made glorious summer by this sun of York. " * 24
MOST_ROUNDS = 3
PAUSE = 0.1  # keeps one user's requests under Telegram's rate limit


class Case(NamedTuple):
    message: str
    call: Callable[[], object] | None = None  # the same through the Python API
    label: str = ""


def _cases(folder: Path) -> list[Case]:
    store = Store(folder)
    poet = Poet(Model("tiji", store.live("tiji")))
    writer = cache(lambda name: Writer(Model(name, store.live(name))))

    def verse(message: str, method: Callable[..., object], *text: str, **options: object) -> Case:
        """Seeded, so that each way in writes the same thing."""
        whole = " ".join([message, *text, *(f"{key}={value}" for key, value in options.items())])
        label = whole if len(whole) < 40 else f"{whole[:20]}… ({len(text[0]):,} characters)"
        return Case(f"{whole} seed=1", partial(method, *text, seed=1, **options), label)

    return [
        verse("/tiji", poet.poem),
        verse("/tiji", poet.acrostic, "我为秋香"),
        Case("/again"),
        Case("/card"),
        verse("/tiji", poet.poem, topic="春雨", lines=8),
        verse("/tiji", poet.acrostic, HEADS),
        Case("/card", label="/card of 32 lines"),
        verse("/tiji", poet.acrostic, HEADS[:8], hide="tail"),
        verse("/tiji", writer("lyrics").acrostic, "바나나"),
        verse("/tiji", writer("shakespeare").acrostic, "Ann"),
        verse("/couplet", poet.couplet, "春风吹绿柳"),
        verse("/couplet", poet.couplet, LINE),
        Case(f"/check {POEM}", partial(check, POEM), "/check, 4 lines"),
        Case(f"/check {POEM * 8}", partial(check, POEM * 8), "/check, 32 lines"),
        verse("/lyrics", writer("lyrics").write, "저"),
        Case("/more"),
        verse("/lyrics", writer("lyrics").write, "저", words=500),
        verse("/pinyin", writer("pinyin").write, "ni hao"),
        verse("/pinyin", writer("pinyin").write, "ni hao", k=3000),
        verse("/shakespeare", writer("shakespeare").write, "ROMEO:"),
        verse("/shakespeare", writer("shakespeare").write, "ROMEO:", words=500),
        verse("/shakespeare", writer("shakespeare").write, PROMPT.strip()),
        verse("/write model=shakespeare-words", writer("shakespeare-words").write, "O"),
        verse("/write model=tiji", poet.write, "春风"),
        verse("/write model=tiji", poet.write, "春风", words=500),
        Case("/settings"),
        Case("/whoami"),
        Case("/help"),
    ]


def commands(settings: Settings) -> Table:
    """Milliseconds to the reply, with models loaded. The platforms are stand-ins on this core."""
    yield "message", "Python", "`tiji say -`", "Telegram", "Discord"
    with pinned():
        yield from asyncio.run(_rows(settings.folder, min(settings.rounds, MOST_ROUNDS)))


async def _rows(folder: Path, rounds: int) -> list[tuple[str, ...]]:
    async def taken(ask: Callable[[], Awaitable[object]]) -> str:
        times = []
        for _ in range(rounds + 1):
            await asyncio.sleep(PAUSE)
            began = time.perf_counter()
            await ask()
            times.append(time.perf_counter() - began)
        return milliseconds(median(times[1:]))

    async with (
        dispatching(folder) as dispatcher,
        _terminal(folder) as terminal,
        telegram_chat(dispatcher) as telegram,
        discord_chat(dispatcher) as discord,
    ):
        ways = terminal, partial(telegram.say, private=True), partial(discord.say, private=True)
        rows = []
        for message, call, label in _cases(folder):
            direct = await taken(partial(asyncio.to_thread, call)) if call else ""
            others = [await taken(partial(way, message)) for way in ways]
            rows.append((f"`{label or message}`", direct, *others))
        inline = await taken(partial(_inline, telegram))
        return [*rows, ("an inline query: a pause for typing, then 4 poems", "", "", inline, "")]


@asynccontextmanager
async def _terminal(home: Path) -> AsyncIterator[Callable[[str], Awaitable[None]]]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment(home)}
    process = await asyncio.create_subprocess_exec(BIN / "tiji", "say", "-", "--json", **pipes)

    async def say(message: str) -> None:
        process.stdin.write(f"{message}\n".encode())
        reply = json.loads(await process.stdout.readline())
        assert reply["ok"], (message, reply)

    try:
        yield say
    finally:
        await process.communicate(b"")


async def _inline(chat: TelegramChat) -> None:
    api, before = chat.api, len(chat.api.sent("answerInlineQuery"))
    query = {"id": str(before), "from": api.message(None)["from"], "query": "我为秋香"}
    await api.push(inline_query=query | {"offset": ""})
    await api.wait(before + 1, "answerInlineQuery")
