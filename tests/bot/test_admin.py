"""Training from chat, with a real worker."""

import asyncio
import os
import signal
from pathlib import Path

import pytest
from redis import Redis

from bot.commands import train
from bot.library import Library
from bot.messages import Caller
from bot.parsing import parse
from broker import jobs
from broker.queue import Queue
from generator.store import Store
from tests.support import tiny
from tests.support.chats import discord_chat, telegram_chat
from tests.support.processes import running
from tests.support.waiting import until
from training.worker import Worker

FILE = ("../../诗.TXT", "\n".join(tiny.poems(60)).encode("gbk"))


@pytest.fixture
def dispatcher(make_dispatcher, monkeypatch):
    monkeypatch.setattr(train, "POLL", 0.2)
    training = {"group_admins": True, "minutes": 0.1}
    return make_dispatcher(library=Library(Store()), training=training, operators=["telegram:2"])


@pytest.fixture
def worker(redis_url):
    return lambda: running("tiji-train", "worker", REDIS_URL=redis_url)


async def showing(chat, seen, button):
    async def look():
        now = await chat.now(seen)
        assert "not trained" not in now.text
        return button in now.buttons and now

    return await until(look, 240)


async def test_a_groups_admin_trains_its_own_model_through_a_workers_death(
    dispatcher, worker, redis, home
):
    async with telegram_chat(dispatcher) as chat:
        assert "operators" in (await chat.say("/train", file=FILE)).text
        assert "tiji-train worker" in (await chat.say("/train", "admin", file=FILE)).text
        assert "own model" in (await chat.say("/train model=tiji", "admin", file=FILE)).text
        async with worker() as first:
            await until(dispatcher.services.trainers.count)
            progress = await chat.say("/train", "admin", file=FILE)
            (job,) = jobs.current()
            await until(lambda: job.progress().stage == "running")
            (child,) = Path(f"/proc/{first.pid}/task/{first.pid}/children").read_text().split()
            first.kill()
            os.kill(int(child), signal.SIGKILL)
        await showing(chat, progress, "Resume")
        async with worker():
            ready = await showing(chat, progress, "Publish")
        assert (await chat.press(ready, "Publish")).refused
        assert "v1 is live" in (await chat.press(ready, "Publish", "admin")).text
        assert list(home.glob("jobs/*")) == []

        name = job.ticket.model
        poem = await dispatcher.answer(
            Caller("telegram:1", "telegram:-100", in_group=True), parse("/tiji 春天").request
        )
        assert poem.facts["model"] == f"{name}@v1"
        assert "no model named" in (await chat.say(f"/tiji model={name}", private=True)).text
        assert name not in await dispatcher.suggestions(
            Caller("discord:1", "discord:2"), "model", ""
        )
        assert name in (await chat.say("/models", "admin")).text
        await chat.say("/models erase", "admin")
        assert name not in Store().names()
    assert [k for k in await redis.keys() if await redis.ttl(k) < 0 and "settings" not in k] == []


async def test_a_job_from_discord_reports_a_bad_file_and_can_be_cancelled(
    dispatcher, redis_url, home, monkeypatch
):
    """The job runs in this process: a worker has the lowest priority, and starves under load."""

    async def work():
        (queued,) = await until(queue.rq.get_jobs)
        await asyncio.to_thread(queued.func, *queued.args)

    async def failed():
        now = await chat.now(progress)
        return "Discard" in now.buttons and now

    with Redis.from_url(redis_url) as connection:
        queue = Queue(connection)
        Worker([queue.rq], serializer=queue.rq.serializer).register_birth()
        async with discord_chat(dispatcher) as chat:
            # simcord returns from a command only when its progress message has stopped changing.
            asking = chat.say("/train", "admin", file=("a.csv", b"x,y\n1,2"))
            progress, _ = await asyncio.gather(asking, work())
            failure = await until(failed)
            assert "upload.csv: None of these" in failure.text
            assert str(home) not in failure.text
            monkeypatch.setattr(train, "POLL", 3600)
            progress = await chat.say("/train", "admin", file=FILE)
            assert progress.message.ephemeral
            assert "erased" in (await chat.press(progress, "Cancel", "admin")).text
            assert list(home.glob("jobs/*")) == []


async def test_operators_list_restrict_and_roll_back(dispatcher, tiny_checkpoint):
    for _ in range(2):
        tiny.install(Store(), "mine", tiny_checkpoint)
    async with telegram_chat(dispatcher) as chat:
        assert "own model" in (await chat.say("/rollback model=mine", "admin")).text
        assert "mine v1 is live" in (await chat.say("/rollback mine", "bo")).text
        assert "mine" not in (await chat.say("/models model=mine audience=telegram:1", "bo")).text
        assert "audience=telegram:1" in (await chat.say("/models", "bo", private=True)).text
        assert (await chat.say("/tiji 春秋 model=mine", private=True)).bold == "春秋"
        assert "workers: 0" in (await chat.say("/status", "bo")).text
