"""The connection to Redis. Once a call fails, none is tried until Redis answers a probe."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from redis import RedisError, ResponseError
from redis.asyncio import BlockingConnectionPool, Redis

from bot.state.sessions import StorageError
from broker import server
from generator import TijiError
from generator.home import home

TIMEOUT = 0.5  # seconds; a poem is still due within one when Redis has frozen
CONNECTIONS = 512
PROBE_EVERY = 0.5

log = logging.getLogger(__name__)


class Link:
    def __init__(self, url: str, *, private: bool = False) -> None:
        self.url, self.private, self.up = url, private, True
        self.erased = False  # whether the append-only file holds something that a user erased
        # No retries: a repeated script would count a request twice.
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            max_connections=CONNECTIONS,
            timeout=TIMEOUT,
            socket_timeout=TIMEOUT,
            socket_connect_timeout=TIMEOUT,
        )
        self.redis = Redis.from_pool(pool)

    @contextmanager
    def attempt(self) -> Iterator[Redis]:
        if not self.up:
            raise StorageError
        try:
            yield self.redis
        except RedisError as error:
            self._lost(error)
            raise StorageError from error

    async def watch(self, probe: Callable[[], Awaitable[None]]) -> None:
        """Until cancelled. `probe` uses `redis` directly."""
        while True:
            await asyncio.sleep(PROBE_EVERY)
            try:
                await probe()
                await self._compact()
                if not self.up:  # a full or read-only server still answers reads
                    await self.redis.set("tiji:probe", 1, ex=1)
            except RedisError as error:
                self._lost(error)
                with suppress(RedisError):  # over TLS, closing waits for the server too
                    await self.redis.connection_pool.disconnect(inuse_connections=False)
                if self.private:
                    with suppress(TijiError, OSError):
                        await asyncio.to_thread(server.revive, home() / "redis")
            else:
                if not self.up:
                    log.info("Redis answers again")
                self.up = True

    async def _compact(self) -> None:
        if self.erased and self.private:
            self.erased = False
            try:
                await self.redis.bgrewriteaof()
            except ResponseError:  # a rewrite is under way, and may have copied it
                self.erased = True

    def _lost(self, error: RedisError) -> None:
        if self.up:
            log.error("Redis is not answering, so limits are local and nothing is saved: %s", error)
        self.up = False


@asynccontextmanager
async def connect(url: str | None) -> AsyncIterator[Link]:
    with server.address(url) as address:
        try:
            link = Link(address, private=not url)
            await link.redis.ping()
        except (ValueError, RedisError) as error:
            raise server.unusable(error) from None
        async with link.redis:
            yield link
