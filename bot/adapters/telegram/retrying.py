"""Obeys Telegram's flood limits, and tries a failed call again where that cannot post twice."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import httpx
from telegram.error import BadRequest, NetworkError
from telegram.ext import AIORateLimiter

WAITS = (0.5, 2, 5)  # seconds
NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)

POSTS_NOTHING = ("sendChatAction", "getChatMember")


class Retrying(AIORateLimiter):
    def __init__(self) -> None:
        super().__init__(max_retries=len(WAITS))

    async def process_request(
        self,
        callback: Callable[..., Coroutine[Any, Any, Any]],
        args: Any,
        kwargs: dict[str, Any],
        endpoint: str,
        data: dict[str, Any],
        rate_limit_args: int | None,
    ) -> Any:
        waits = iter(WAITS)
        if endpoint in POSTS_NOTHING:
            data = {}  # the limiter counts each call that names a chat as a message to it
        while True:
            try:
                return await super().process_request(
                    callback, args, kwargs, endpoint, data, rate_limit_args
                )
            except NetworkError as error:
                if not (_may_repeat(endpoint, error) and (wait := next(waits, 0))):
                    raise
            await asyncio.sleep(wait)


def _may_repeat(endpoint: str, error: NetworkError) -> bool:
    """A message whose connection dropped may have been posted. One answered with a 5xx was not."""
    cause = error.__cause__
    unanswered = isinstance(cause, httpx.HTTPError) and not isinstance(cause, NEVER_SENT)
    return not (isinstance(error, BadRequest) or (unanswered and endpoint.startswith("send")))
