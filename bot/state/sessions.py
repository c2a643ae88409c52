"""Saved settings, and recent requests."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Protocol, cast

from redis.asyncio import Redis


class Sessions(Protocol):
    async def settings(self, owner: str) -> dict[str, str]: ...

    async def change(self, owner: str, changes: Mapping[str, str]) -> None:
        """An empty value removes a setting."""

    async def recall(self, owner: str, name: str) -> str | None: ...

    async def remember(self, owner: str, name: str, value: str) -> None: ...


class RedisSessions:
    """Settings never expire. All else does."""

    def __init__(self, redis: Redis, lifetime: timedelta) -> None:
        self._redis, self._lifetime = redis, lifetime

    async def settings(self, owner: str) -> dict[str, str]:
        return cast("dict[str, str]", await self._redis.hgetall(f"tiji:settings:{owner}"))

    async def change(self, owner: str, changes: Mapping[str, str]) -> None:
        async with self._redis.pipeline() as transaction:
            for name, value in changes.items():
                if value:
                    transaction.hset(f"tiji:settings:{owner}", name, value)
                else:
                    transaction.hdel(f"tiji:settings:{owner}", name)
            await transaction.execute()

    async def recall(self, owner: str, name: str) -> str | None:
        return cast("str | None", await self._redis.get(f"tiji:memory:{owner}:{name}"))

    async def remember(self, owner: str, name: str, value: str) -> None:
        await self._redis.set(f"tiji:memory:{owner}:{name}", value, ex=self._lifetime)


class LocalSessions:
    """For `tiji say`, which has one user and no Redis. Lasts as long as the process."""

    def __init__(self) -> None:
        self._settings: dict[str, str] = {}
        self._memory: dict[str, str] = {}

    async def settings(self, owner: str) -> dict[str, str]:
        return dict(self._settings)

    async def change(self, owner: str, changes: Mapping[str, str]) -> None:
        self._settings = {
            key: value for key, value in {**self._settings, **changes}.items() if value
        }

    async def recall(self, owner: str, name: str) -> str | None:
        return self._memory.get(name)

    async def remember(self, owner: str, name: str, value: str) -> None:
        self._memory[name] = value
