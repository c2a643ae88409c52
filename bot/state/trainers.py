"""The bot's end of the training queue."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from redis import Redis

from bot.state.link import Link
from broker.jobs import Job

if TYPE_CHECKING:
    from broker.queue import Queue

TIMEOUT = 2


class Trainers:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def count(self) -> int:
        return await self._call(lambda queue: queue.workers())

    async def submit(self, job: Job) -> None:
        await self._call(lambda queue: queue.submit(job))

    async def _call[Result](self, work: Callable[[Queue], Result]) -> Result:
        """rq is synchronous, and slow to import."""

        def connected() -> Result:
            from broker.queue import Queue

            with Redis.from_url(self._link.url, socket_timeout=TIMEOUT) as redis:
                return work(Queue(redis))

        with self._link.attempt():
            return await asyncio.to_thread(connected)
