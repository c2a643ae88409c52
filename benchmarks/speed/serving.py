"""What a serving process costs: its start, its memory, its use of a second core, and a reload."""

import asyncio
import os
import re
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import median

from benchmarks.speed.timing import (
    Settings,
    Table,
    milliseconds,
    phrase,
    pinned,
    race,
    ratios,
    run,
    seconds,
)
from bot.library import Library
from bot.workers import Workers
from generator import Poet, registry
from generator.store import Store
from tests.support.processes import free_address, running_bot
from tests.support.telegram_api import telegram_api

POEMS = 24


def start(settings: Settings) -> Table:
    """From a new process to its exit, with a warm disk."""
    launch = partial(run, settings.folder)
    jobs = {
        "`tiji say '/tiji 我为秋香'`": lambda n: launch("tiji", "say", f"/tiji {phrase(n)}"),
        "`python -c 'import torch'`": lambda _: launch("python", "-c", "import torch"),
    }
    return ratios("command", race(jobs, settings.rounds))


def memory(settings: Settings) -> Table:
    """`tiji run`, serving Telegram."""
    return [("after", "MB resident", "MB at the peak"), *asyncio.run(_memory(settings.folder))]


async def _memory(home: Path) -> list[tuple[object, ...]]:
    stages = {
        "a poem": ["/tiji 我为秋香"],
        "every bundled model": [f"/write model={name}" for name in Store(home).names()],
        "acrostics in three scripts": ["/tiji 바나나", "/tiji Ann", "/tiji 春暖花开 lines=32"],
        "a card": ["/card"],
    }
    where, rows = {"TIJI_HOME": str(home), "TIJI_HEALTH_ADDRESS": free_address()}, []
    async with telegram_api() as api, running_bot(api, **where) as bot:
        for stage, messages in stages.items():
            for message in messages:
                before = len(api.sent("sendMessage", "sendPhoto"))
                await api.push(message=api.message(message))
                await api.wait(before + 1, "sendMessage", "sendPhoto")
            sizes = dict(
                re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{bot.pid}/status").read_text())
            )
            rows.append((stage, *(round(int(sizes[k]) * 1024 / 1e6) for k in ("VmRSS", "VmHWM"))))
    return rows


def cores(settings: Settings) -> Table:
    """Acrostics a second. Separate processes share no lock, so they show the machine's limit."""
    if (os.process_cpu_count() or 1) < 2:
        return [("This needs two cores.",)]
    with ProcessPoolExecutor(2) as pool:
        ways = {
            "the bot's workers, one core": lambda: _threads(settings.folder, 1),
            "the bot's workers, two cores": lambda: _threads(settings.folder, 2),
            "two processes": lambda: list(pool.map(partial(_poem, settings.folder), range(POEMS))),
        }
        times = [list(map(seconds, ways.values())) for _ in range(settings.rounds + 1)]
    rates = [POEMS / median(column) for column in zip(*times[1:], strict=True)]
    rows = [(way, f"{r:.1f}", f"{r / rates[0]:.2f}×") for way, r in zip(ways, rates, strict=True)]
    return [("way", "poems a second", "times one core"), *rows]


@cache
def _library(folder: Path) -> Library:
    return Library(Store(folder))


def _poem(folder: Path, number: int) -> None:
    poet = _library(folder).writer("tiji")
    assert isinstance(poet, Poet)
    poet.acrostic(phrase(number), seed=number)


def _threads(folder: Path, count: int) -> None:
    async def write() -> None:
        workers = Workers(_library(folder), count, POEMS)
        await asyncio.gather(*(workers.run(partial(_poem, folder, n)) for n in range(POEMS)))

    with pinned(count):
        asyncio.run(write())


def reload(settings: Settings) -> Table:
    """The first acrostic after a publish, and another model's request that arrives meanwhile."""
    library = _library(settings.folder)
    source = library.store.live("tiji")
    workers = Workers(library, 2, 0)

    async def both(number: int) -> tuple[float, ...]:
        jobs = partial(_poem, settings.folder, number), lambda: library.writer("pinyin").write(k=1)
        began = time.perf_counter()

        async def timed(index: int) -> float:
            await workers.run(jobs[index])
            return time.perf_counter() - began

        return await asyncio.gather(timed(0), timed(1))

    usual, reloading = [], []
    for number in range(settings.rounds):
        registry.install(library.store, "tiji", source)
        reloading.append(asyncio.run(both(number)))
        usual.append(asyncio.run(both(number)))
    yield "when", "the acrostic, ms", "the other request, ms"
    for name, times in (("usually", usual), ("after a publish", reloading)):
        yield name, *(milliseconds(median(column)) for column in zip(*times, strict=True))
