"""The installed commands, as separate processes."""

import asyncio
import json
import signal
import subprocess
from pathlib import Path

import rq
from redis import Redis

from bot.config import Environment
from broker.jobs import Job, Ticket
from broker.queue import NAME
from generator import Poet
from generator.store import Store
from tests.support import tiny
from tests.support.processes import logged, running, running_bot, tiji
from tests.support.telegram_api import TOKEN, telegram_api
from tests.support.waiting import until


def test_say_prints_json_without_torch_or_redis(poet, home):
    done = tiji("say", "/tiji 我为秋香", "--seed", "3", "--json", PYTHONPROFILEIMPORTTIME="1")
    reply = json.loads(done.stdout)
    assert reply.keys() == {"ok", "text", "lines", "form", "model", "seed", "candidates"}
    assert reply["lines"] == list(poet.acrostic("我为秋香", seed=3).lines)
    assert (reply["form"], reply["seed"], reply["candidates"]) == ("jueju", 3, 64)
    assert " onnxruntime" in done.stderr
    assert " torch" not in done.stderr
    assert not home.exists()


def test_say_answers_each_line_and_fails_on_bad_input():
    done = tiji("say", "-", "--json", typed="\ufeff/tiji 春天\r\n/tiji length=6\n/again")
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [True, False, True]
    assert tiji("say", "/tiji length=6").returncode == 1


def test_the_terminal_chat_keeps_settings_between_runs(home):
    assert tiji("run", typed="/settings creativity=0.25\n").returncode == 0
    assert "creativity=0.25" in tiji("run", typed="/settings\n").stdout
    assert not (home / "redis" / "socket").is_symlink()


async def test_a_killed_bot_does_not_block_the_next_and_sigterm_finishes_the_work(home):
    async with telegram_api() as api:
        async with running_bot(api) as bot:
            await api.ask("/settings length=5")
            bot.send_signal(signal.SIGKILL)
        async with running_bot(api) as bot:
            assert len((await api.ask("/tiji 春天", user=1))["text"].split("\n")[0]) == 6
            for user in range(10, 20):
                await api.push(message=api.message("/tiji 愿你走出半生归来", user=user))
            await api.wait(len(api.sent()) + 2)
        assert bot.returncode == 0
        assert {call["chat_id"] for call in api.sent()} >= set(range(10, 20))
    assert not (home / "redis" / "socket").is_symlink()


async def test_a_wrong_token_is_one_clear_line_that_hides_it():
    async with telegram_api() as api, running_bot(api, "999:wrong-secret") as bot:
        log = (await bot.stderr.read()).decode()
        assert await bot.wait() == 1
    assert "Telegram refused TELEGRAM_TOKEN" in log
    assert "wrong-secret" not in log
    assert "Traceback" not in log


async def test_a_running_bot_switches_to_a_model_published_under_load(poet, tmp_path):
    (tmp_path / "config.yaml").write_text(
        "{log_level: debug, limits: {user: {requests: 9999}, chat: {requests: 9999}}}"
    )
    message, replies, published = "/tiji 我为秋香 seed=1", [], asyncio.Event()

    async def keep_asking(api, user):
        asked = 0
        while True:
            late, asked = published.is_set(), asked + 1
            await api.push(message=api.message(message, user=user))
            while len(mine := [call for call in api.sent() if call["chat_id"] == user]) < asked:
                await api.wait(len(api.sent()) + 1)
            replies.append((late, mine[-1]["text"].partition("\n\n")[0]))
            if late:
                return

    await asyncio.to_thread(tiny.train, "tiji", tmp_path)
    async with telegram_api() as api, running_bot(api) as bot:
        await api.ask("/help")
        async with asyncio.TaskGroup() as group:
            for user in (2, 3, 4):
                group.create_task(keep_asking(api, user))
            await api.wait(4)
            await asyncio.to_thread(tiny.cli, "publish", "tiji", "--force")
            published.set()
    old, new = (str(p.acrostic("我为秋香", seed=1)) for p in (poet, Poet("tiji")))
    assert old != new
    assert {text for _, text in replies} == {old, new}
    assert {text for late, text in replies if late} == {new}
    log = (await bot.stderr.read()).decode()
    assert "Serving tiji@v1" in log
    assert TOKEN not in log
    assert "我为秋香" not in log


def test_input_past_each_limit_is_refused_under_a_cap_on_memory_and_time():
    limits = {
        "/tiji " + "山" * 5_000_000: "4096",
        "/check " + '="' * 1_000_000: "4096",
        "/tiji " + "山" * 1000: "32",
        "/tiji topic=" + "山" * 4000: "100",
        "/shakespeare " + "a" * 4000: "2000",
        "/lyrics words=999999999": "500",
        "/pinyin k=999999999": "3000",
        "/tiji lines=999999999": "32",
        "/tiji seed=" + "9" * 4000: "seed",
    }
    capped = f"ulimit -d 1500000; ulimit -t 60; exec '{tiny.BIN}/tiji' say - --json"
    done = subprocess.run(
        ["sh", "-c", capped], input="\n".join(limits), capture_output=True, text=True, check=True
    )
    for line, limit in zip(done.stdout.splitlines(), limits.values(), strict=True):
        assert limit in json.loads(line)["error"]


def test_names_reach_nothing_outside_the_data_folder(home, tmp_path, tiny_checkpoint):
    tiny.install(Store(tmp_path), "outside", tiny_checkpoint)
    (home / "models").mkdir(parents=True)
    for name in ("../../outside", tmp_path / "outside"):
        assert "name is 1 to 40" in tiji("say", f"/write model={name} 春").stdout
    ticket = Ticket(
        model="mine", owner="", place="", for_place=False, audience=(), chat=None, minutes=1
    )
    job = Job.create(ticket, "../../../poems.txt", b"")
    assert job.upload == home / "jobs" / job.id / "upload.txt"
    assert Job.find(f"../jobs/{job.id}") is None


class Unpickled:
    """Leaves a file in the working folder of whoever unpickles it."""

    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


async def test_a_worker_does_not_unpickle_what_it_finds_in_the_queue(redis, redis_url):
    async def listening():
        return (await redis.info())["blocked_clients"]

    async with running("tiji-train", "worker", REDIS_URL=redis_url) as worker:
        await until(listening)
        with Redis.from_url(redis_url) as client:
            rq.Queue(NAME, client).enqueue("training.worker.run", Unpickled())
        await logged(worker, "DeserializationError")
    assert not Path("unpickled").exists()


def test_nothing_listens_beyond_loopback_unless_told_to(monkeypatch):
    monkeypatch.delenv("TIJI_HEALTH_ADDRESS")
    defaults = Environment()
    assert defaults.tiji_health_address.startswith("127.0.0.1:")
    assert defaults.tiji_webhook_address.startswith("127.0.0.1:")
