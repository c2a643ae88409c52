"""Several bots on one Redis, as separate processes."""

from contextlib import AsyncExitStack

import aiohttp
import pytest

from generator import Poet
from generator.store import Store
from tests.support import tiny
from tests.support.processes import free_address, get, running_bot
from tests.support.telegram_api import telegram_api
from tests.support.waiting import until


@pytest.mark.usefixtures("redis")
async def test_three_replicas_answer_once_share_limits_and_all_reload(
    redis_url, tmp_path, poet, tiny_checkpoint
):
    (tmp_path / "config.yaml").write_text("limits: {user: {requests: 2}}")
    addresses, bots = [free_address() for _ in range(3)], []
    async with telegram_api() as api, AsyncExitStack() as stack:
        for address in addresses:
            webhook = {
                "TELEGRAM_WEBHOOK_URL": "https://bot.example/hook",
                "TIJI_WEBHOOK_ADDRESS": address,
            }
            bot = running_bot(api, REDIS_URL=redis_url, **webhook)
            bots.append(await stack.enter_async_context(bot))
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
        bots[0].terminate()
        assert (await bots[0].wait(), api.sent("deleteWebhook")) == (0, [])
        await post(addresses[1], 30, "/again", 20)
        await api.wait(8)
    texts = {user: [c["text"] for c in api.sent() if c["chat_id"] == user] for user in range(23)}
    assert (len(texts[1]), len(texts[9])) == (1, 0)
    assert sorted("Too many" in text for text in texts[2]) == [False, False, True]
    expected = Poet("tiji").acrostic("春秋", seed=1).text
    assert expected != poet.acrostic("春秋", seed=1).text
    assert texts[20][1].startswith("春")  # another replica knows the last request
    assert all(texts[user][0].startswith(expected) for user in (20, 21, 22))
