"""Keeps a message up to date while its reply has sequels."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.messages import Reply

_following: dict[object, asyncio.Task[None]] = {}

log = logging.getLogger(__name__)


def follow(message: object, reply: Reply, edit: Callable[[Reply], Awaitable[object]]) -> None:
    """Takes over from whatever was following `message`. It never delays the bot's exit."""

    async def keep_editing() -> None:
        try:
            assert reply.sequels
            async for sequel in reply.sequels:
                await edit(sequel)
        except Exception as error:  # deleted, or too old to edit; its Refresh button still works
            log.info("Stopped editing a progress message: %s", error)
        del _following[message]

    if earlier := _following.pop(message, None):
        earlier.cancel()
    if reply.sequels:
        _following[message] = asyncio.create_task(keep_editing())
