"""Redis or a platform failing under a running bot."""

import os
import signal
import subprocess

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from generator import registry
from generator.store import Store
from tests.support.processes import free_address, get, logged, redis_server, running, running_bot
from tests.support.telegram_api import TOKEN, telegram_api
from tests.support.waiting import until

# discord.py has no setting for its server's address.
WITH_DISCORD_AT = "import bot.cli, discord; discord.http.Route.BASE = '{}'; bot.cli.main()"


async def reports(address, part):
    async def look():
        return part in await get(address, "/healthz")

    await until(look)


async def test_poems_and_restrictions_outlast_a_frozen_and_then_killed_redis(
    home, tmp_path, tiny_checkpoint
):
    (tmp_path / "config.yaml").write_text(
        "{operators: ['telegram:3'], limits: {user: {requests: 5}}}"
    )
    registry.install(Store(), "ours", tiny_checkpoint, ["telegram:-7"])
    health = free_address()
    async with telegram_api() as api:
        api.admins.add(3)
        async with running_bot(api):
            await api.ask("/settings off=couplet", user=3, chat=-7)
        async with running_bot(api, TIJI_HEALTH_ADDRESS=health):

            async def told(text, user, chat=None):
                return (await api.ask(text, user=user, chat=chat))["text"]

            await told("/settings length=5", 1)
            redis = int((home / "redis" / "redis.pid").read_text())
            os.kill(redis, signal.SIGSTOP)
            try:
                assert len((await told("/tiji 春天", 1)).split("\n")[0]) == 6
                assert "not done" in await told("/settings length=7", 1)
                assert "switched off" in await told("/couplet 春风", 2, -7)
                assert "no model named" in await told("/tiji model=ours", 2, -7)
                assert "not done" in await told("/rollback model=ours", 3)
                assert ["Too many" in await told("/whoami", 4) for _ in range(6)] == [False] * 5 + [
                    True
                ]
                await reports(health, '"redis": false')
            finally:
                os.kill(redis, signal.SIGKILL)
            await reports(health, '"redis": true')
            assert "length=5" in (await told("/settings", 1)).split("\n")
            assert "no model named" not in await told("/tiji model=ours", 2, -7)
            metrics = await get(health, "/metrics")
    assert 'tiji_requests_total{command="whoami",outcome="limited"} 1.0' in metrics
    assert 'tiji_request_seconds_count{command="whoami"} 6.0' in metrics
    assert "tiji_queue_depth 0.0" in metrics
    assert 'tiji_model_info{name="ours",version="v1"} 1.0' in metrics


async def test_a_platform_that_is_down_at_the_start_is_tried_again():
    async with telegram_api() as api:
        api.refusals["getMe"] = [(502, "Bad Gateway")] * 4
        async with running_bot(api):
            assert "telegram:1" in (await api.ask("/whoami"))["text"]


async def test_the_operators_redis_is_killed_and_started_again(tmp_path):
    health, url = free_address(), f"unix://{tmp_path}/r.sock"
    settings = ("--unixsocket", "r.sock", "--appendonly", "yes")
    async with (
        telegram_api() as api,
        redis_server(url, *settings) as redis,
        running_bot(api, REDIS_URL=url, TIJI_HEALTH_ADDRESS=health),
    ):
        await api.ask("/settings length=5")
        redis.kill()
        await reports(health, '"redis": false')
        assert (await api.ask("/tiji 春天"))["text"].startswith("春")
        assert "not done" in (await api.ask("/settings length=7"))["text"]
        async with redis_server(url, *settings):
            await reports(health, '"redis": true')
            assert "length=5" in (await api.ask("/settings"))["text"].split("\n")


@pytest.mark.parametrize(
    ("status", "told"),
    [(401, "refused DISCORD_TOKEN"), *((s, "Trying again in 2 s") for s in (429, 503, None))],
)
async def test_telegram_is_served_while_discord_fails(status, told):
    async def refuse(request):
        if not status:
            request.transport.close()
        return web.Response(status=status or 200)

    async with (
        RawTestServer(refuse) as discord,
        telegram_api() as api,
        running(
            *("python", "-c", WITH_DISCORD_AT.format(discord.make_url("/api")), "run"),
            DISCORD_TOKEN="discord-secret",
            TELEGRAM_TOKEN=TOKEN,
            TELEGRAM_API_URL=api.url,
        ) as bot,
    ):
        log = await logged(bot, told)
        assert (await api.ask("/tiji 春天"))["text"].startswith("春")
    assert "discord-secret" not in log


async def test_forget_erases_from_the_private_servers_files(home):
    def on_disk():
        files = (home / "redis").glob("appendonlydir/*")
        return subprocess.run(["grep", "-qs", "我为秋香", *files]).returncode == 0

    async with telegram_api() as api, running_bot(api):
        await api.ask("/tiji 我为秋香", user=41)
        await until(on_disk)
        await api.ask("/forget", user=41)
        await until(lambda: not on_disk())
