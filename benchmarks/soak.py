"""Mixed requests to a real `tiji run`, while its models are published and rolled back.

    python -m benchmarks.soak [REQUESTS] [--swaps N]

The bot has its own data folder and Redis, and talks to the tests' Bot API server on loopback.
Linux only. It fails if a request is lost, refused or answered twice, or a swap is not served next.
"""

import asyncio
import logging
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import batched, cycle, islice
from math import ceil
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Annotated

import typer
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

from bot.config import Environment
from generator import registry
from generator.store import BUNDLED, Store
from tests.support.processes import free_address, get, running_bot
from tests.support.telegram_api import TelegramApi, telegram_api
from tests.support.waiting import until

MISTAKE = "/tiji length=6"
CONVERSATIONS = (  # each is held by a new user
    ("/tiji 我为秋香", "/again", "/card", "/couplet 春风吹绿柳"),
    ("/settings length=5", "/tiji 生日快乐", "/tiji topic=春雨", "/more"),
    ("/lyrics 저", "/more", "/tiji 사랑해", "/help"),
    ("/shakespeare ROMEO:", "/tiji love", "/pinyin ni hao", "/whoami"),
    ("/tiji", "/tiji 愿你走出半生归来", "/check 白日依山尽，黄河入海流。", MISTAKE),
)
SWAPPED = ("tiji", "lyrics", "shakespeare")
AT_ONCE = 4
PATIENCE = 120  # seconds; after that a request is lost
MB = 2**20
CPU = "process_cpu_seconds_total"


class Soak:
    def __init__(self, api: TelegramApi, health: str) -> None:
        self.api, self.health = api, health
        self.replies = defaultdict[int, asyncio.Queue[None]](asyncio.Queue)
        self.seconds: list[float] = []
        self.resident: list[float] = []
        self.asked = Counter[str]()
        self.lost = self.stale = 0

    async def collect(self) -> None:
        """Empties the server's record of calls, which would otherwise hold every picture."""
        while True:
            await self.api.wait(1, "sendMessage", "sendPhoto")
            for call in self.api.sent("sendMessage", "sendPhoto"):
                self.replies[call["chat_id"]].put_nowait(None)
            self.api.calls.clear()

    async def talk(self, conversations: Iterable[tuple[int, tuple[str, ...]]]) -> None:
        for user, messages in conversations:
            for text in messages:
                self.asked["mistake" if text == MISTAKE else "ok"] += 1
                began = monotonic()
                await self.api.push(message=self.api.message(text, user))
                try:
                    await asyncio.wait_for(self.replies[user].get(), PATIENCE)
                    self.seconds.append(monotonic() - began)
                except TimeoutError:
                    self.lost += 1
            self.resident.append(await self.metric("process_resident_memory_bytes") / MB)

    async def swap(self, swaps: int, requests: int) -> None:
        """Evenly through the run, each model is published twice and rolled back once, in turn."""
        store = Store()
        for number in range(swaps):
            due = (requests - swaps) * number / swaps
            await until(lambda due=due: self.asked.total() >= due, None)
            name = SWAPPED[number // 3 % len(SWAPPED)]
            if number % 3 == 2:
                version = await asyncio.to_thread(registry.rollback, store, name)
            else:
                published = await asyncio.to_thread(registry.install, store, name, BUNDLED / name)
                version = published.version
            await self.talk([(requests + number, (f"/{name}",))])
            self.stale += not await self.metric("tiji_model_info", name=name, version=version)

    async def metric(self, wanted: str, **labels: str) -> float:
        return sum(
            sample.value
            for family in text_string_to_metric_families(await get(self.health, "/metrics"))
            for sample in family.samples
            if sample.name == wanted and labels.items() <= sample.labels.items()
        )


async def run(requests: int, swaps: int, home: Path) -> bool:
    messages = islice((text for talk in cycle(CONVERSATIONS) for text in talk), requests - swaps)
    conversations, health = enumerate(batched(messages, 4, strict=False), 1), free_address()
    async with telegram_api() as api, running_bot(api, TIJI_HEALTH_ADDRESS=health) as bot:
        soak, log = Soak(api, health), asyncio.create_task(bot.stderr.read())
        await asyncio.wait_for(api.polling.wait(), PATIENCE)
        redis = Redis.from_url(f"unix://{home}/redis/socket")
        began, cpu, before = monotonic(), -await soak.metric(CPU), redis.info()
        collecting = asyncio.create_task(soak.collect())
        await asyncio.gather(
            soak.swap(swaps, requests), *(soak.talk(conversations) for _ in range(AT_ONCE))
        )
        elapsed, cpu, after = monotonic() - began, cpu + await soak.metric(CPU), redis.info()
        outcomes = {o: await soak.metric("tiji_requests_total", outcome=o) for o in soak.asked}
    collecting.cancel()
    twice = sum(replies.qsize() for replies in soak.replies.values())
    wrong = sum(abs(count - int(outcomes[outcome])) for outcome, count in soak.asked.items())
    errors = re.findall(".* ERROR .*", (await log).decode())
    median, *_, slow = quantiles(soak.seconds, n=20)[9:]
    tenths = (
        fmean(part) for part in batched(soak.resident, ceil(len(soak.resident) / 10), strict=False)
    )

    def each(*names: str) -> float:
        return sum(after[name] - before[name] for name in names) / requests

    print(f"{requests} requests and {swaps} publishes and rollbacks in {elapsed:.0f} s")
    print(f"lost {soak.lost}, answered twice {twice}, refused {wrong}, errors logged {len(errors)}")
    print(f"swaps that the next request did not see: {soak.stale}")
    print(f"latency, {AT_ONCE} at once: median {median * 1000:.0f} ms, 95% {slow * 1000:.0f} ms")
    print(f"bot CPU a request: {cpu / requests * 1000:.1f} ms")
    print(f"Redis CPU a request: {each('used_cpu_sys', 'used_cpu_user') * 1000:.2f} ms")
    print(f"Redis memory a request: {each('used_memory'):.0f} bytes")
    print("bot resident MB, by tenth of the run:", *map(round, tenths))
    print(f"bot resident MB, most: {max(soak.resident):.0f}", *errors, sep="\n")
    return not (soak.lost or soak.stale or twice or wrong or errors or bot.returncode)


def main(
    requests: Annotated[int, typer.Argument(min=40)] = 20_000,
    swaps: Annotated[int, typer.Option(min=0, help="At most one for 20 requests.")] = 50,
) -> None:
    # The bot hangs up on its "typing" call when the reply is ready first.
    logging.getLogger("aiohttp.server").addFilter(
        lambda record: not (record.exc_info and record.exc_info[0] is ConnectionResetError)
    )
    with TemporaryDirectory() as folder:
        (config := Path(folder, "config.yaml")).write_text("{}")
        os.environ |= dict.fromkeys(map(str.upper, Environment.model_fields), "")
        os.environ |= {"TIJI_HOME": folder, "TIJI_CONFIG": str(config)}
        well = asyncio.run(run(requests, min(swaps, requests // 20), Path(folder)))
    raise typer.Exit(0 if well else 1)


if __name__ == "__main__":
    typer.run(main)
