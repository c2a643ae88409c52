"""Redis failing under a running bot, and replicas."""

import os
import signal
from contextlib import AsyncExitStack

import aiohttp
import pytest

from generator import Poet, registry
from generator.store import Store
from tests.support import tiny
from tests.support.processes import free_address, running_bot
from tests.support.telegram_api import telegram_api
from tests.support.waiting import until


async def get(address, path):
    try:
        async with aiohttp.request("GET", f"http://{address}{path}") as response:
            return await response.text()
    except aiohttp.ClientConnectionError:
        return ""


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
    assert 'tiji_model_info{name="ours",version="v1"} 1.0' in metrics


async def test_a_platform_that_is_down_at_the_start_is_tried_again():
    async with telegram_api() as api:
        api.refusals["getMe"] = [(502, "Bad Gateway")] * 4
        async with running_bot(api):
            assert "telegram:1" in (await api.ask("/whoami"))["text"]


@pytest.mark.usefixtures("redis")
async def test_three_replicas_answer_once_share_limits_and_all_reload(
    redis_url, tmp_path, tiny_checkpoint
):
    (tmp_path / "config.yaml").write_text("limits: {user: {requests: 2}}")
    addresses = [free_address() for _ in range(3)]
    async with telegram_api() as api, AsyncExitStack() as stack:
        for address in addresses:
            webhook = {
                "TELEGRAM_WEBHOOK_URL": "https://bot.example/hook",
                "TIJI_WEBHOOK_ADDRESS": address,
            }
            await stack.enter_async_context(running_bot(api, REDIS_URL=redis_url, **webhook))
        (secret,) = {call["secret_token"] for call in await api.wait(3, "setWebhook")}
        for address in addresses:
            await until(lambda address=address: get(address, "/hook"))

        async def post(address, number, text, user, secret=secret):
            update = {"update_id": number, "message": api.message(text, user)}
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
            async with aiohttp.request(
                "POST", f"http://{address}/hook", json=update, headers=headers
            ) as response:
                return response.status

        assert await post(addresses[0], 1, "/whoami", 9, "guess") == 403
        for number, address in enumerate(addresses):
            await post(address, 1, "/whoami", 1)
            await post(address, 10 + number, "/whoami", 2)
        await api.wait(4)
        tiny.install(Store(), "tiji", tiny_checkpoint)
        for number, address in enumerate(addresses):
            await post(address, 20 + number, "/tiji 春秋 seed=1", 20 + number)
        await api.wait(7)
    texts = {user: [c["text"] for c in api.sent() if c["chat_id"] == user] for user in range(23)}
    assert (len(texts[1]), len(texts[9])) == (1, 0)
    assert sorted("Too many" in text for text in texts[2]) == [False, False, True]
    expected = Poet("tiji").acrostic("春秋", seed=1).text
    assert all(texts[user][0].startswith(expected) for user in (20, 21, 22))
