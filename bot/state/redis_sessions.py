"""Sessions in Redis. While it is down, settings are read from copies and writes fail."""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import cast

from bot.state.link import Link
from bot.state.profile import GROUP
from bot.state.recent import Recent
from bot.state.sessions import StorageError

SETTINGS = "tiji:settings:"
CHANGED_GROUPS = f"{SETTINGS}changed"  # each group that has settings, scored in order of change
CLOCK_SKEW = 3600
DELIVERY_WINDOW = timedelta(days=1)  # Telegram keeps an update no longer
FORGET = """
for _, key in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do redis.call('DEL', key) end
redis.call('DEL', KEYS[1], KEYS[2])
"""
MARK = """
local last = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2] or 0
local clock = redis.call('TIME')
redis.call('ZADD', KEYS[1], math.max(last + 1, clock[1] * 1000), ARGV[1])
"""


class RedisSessions:
    """Settings never expire. All else does."""

    def __init__(self, link: Link, lifetime: timedelta = timedelta(days=30)) -> None:
        self._link, self._lifetime = link, lifetime
        self._forget = link.redis.register_script(FORGET)
        self._groups: dict[str, dict[str, str]] = {}
        self._users = Recent[dict[str, str]]()
        self._claimed = Recent[None]()
        self._mirrored = 0.0

    @property
    def available(self) -> bool:
        return self._link.up

    async def settings(self, owner: str) -> dict[str, str]:
        with suppress(StorageError), self._link.attempt():
            await self._copy(owner)
        return self._copies(owner).get(owner, {})

    async def every_setting(self) -> dict[str, dict[str, str]]:
        with self._link.attempt() as redis:
            keys = {key async for key in redis.scan_iter(f"{SETTINGS}*", 1000, "hash")}
            found = {key.removeprefix(SETTINGS): await redis.hgetall(key) for key in keys}
        return cast("dict[str, dict[str, str]]", found)

    async def mirror_groups(self) -> None:
        """Copies every group's settings, so that its restrictions outlast Redis on any replica."""
        since = f"({self._mirrored}"
        changed = await self._link.redis.zrangebyscore(
            CHANGED_GROUPS, since, "+inf", withscores=True
        )
        for owner, order in cast("list[tuple[str, float]]", changed):
            await self._copy(owner)
            self._mirrored = order

    async def change(self, owner: str, changes: Mapping[str, str]) -> None:
        with self._link.attempt() as redis:
            async with redis.pipeline() as transaction:
                for name, value in changes.items():
                    if value:
                        transaction.hset(SETTINGS + owner, name, value)
                    else:
                        transaction.hdel(SETTINGS + owner, name)
                if owner.startswith(GROUP):
                    transaction.eval(MARK, 1, CHANGED_GROUPS, owner)
                await transaction.execute()

    async def recall(self, owner: str, name: str) -> str | None:
        with self._link.attempt() as redis:
            return cast("str | None", await redis.get(f"tiji:memory:{owner}:{name}"))

    async def remember(self, owner: str, values: Mapping[str, str]) -> None:
        """The index lists the owner's keys by when they expire, for `forget`."""
        index, now = f"tiji:index:{owner}", time.time()
        keys = {f"tiji:memory:{owner}:{name}": value for name, value in values.items()}
        with self._link.attempt() as redis:
            async with redis.pipeline() as transaction:
                for key, value in keys.items():
                    transaction.set(key, value, ex=self._lifetime)
                transaction.zadd(index, dict.fromkeys(keys, now + self._lifetime.total_seconds()))
                transaction.zremrangebyscore(index, 0, now - CLOCK_SKEW)
                transaction.expire(index, self._lifetime, nx=True)
                transaction.expire(index, self._lifetime, gt=True)
                await transaction.execute()

    async def forget(self, owner: str) -> None:
        with self._link.attempt():
            await self._forget([f"tiji:index:{owner}", SETTINGS + owner])
        self._link.erased = True
        self._copies(owner).pop(owner, None)

    async def claim(self, delivery: str) -> bool:
        if delivery in self._claimed:
            return False
        self._claimed[delivery] = None
        with suppress(StorageError), self._link.attempt() as redis:
            return bool(await redis.set(f"tiji:claim:{delivery}", 1, nx=True, ex=DELIVERY_WINDOW))
        return True

    async def _copy(self, owner: str) -> None:
        if found := await self._link.redis.hgetall(SETTINGS + owner):
            self._copies(owner)[owner] = cast("dict[str, str]", found)
        else:
            self._copies(owner).pop(owner, None)

    def _copies(self, owner: str) -> dict[str, dict[str, str]]:
        return self._groups if owner.startswith(GROUP) else self._users
