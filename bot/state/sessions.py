"""Saved settings, and recent requests."""

from collections.abc import Mapping
from typing import Protocol

from bot.state.recent import Recent
from generator import TijiError


class StorageError(TijiError):
    """Redis is not answering."""

    def __init__(self) -> None:
        super().__init__("Redis is not answering.")


class Sessions(Protocol):
    """`settings` and `claim` always answer. The others may raise `StorageError`."""

    @property
    def available(self) -> bool: ...

    async def settings(self, owner: str) -> dict[str, str]: ...

    async def change(self, owner: str, changes: Mapping[str, str]) -> None:
        """An empty value removes a setting."""

    async def recall(self, owner: str, name: str) -> str | None: ...

    async def remember(self, owner: str, values: Mapping[str, str]) -> None: ...

    async def forget(self, owner: str) -> None: ...

    async def claim(self, delivery: str) -> bool:
        """True for the first process to ask about this update, and that one time."""


class LocalSessions:
    """For `tiji say`, which has one user and no Redis. Lasts as long as the process."""

    available = True

    def __init__(self) -> None:
        self._settings: dict[str, str] = {}
        self._memory = Recent[str](2)  # a terminal has no buttons to ask for an earlier take

    async def settings(self, owner: str) -> dict[str, str]:
        return {name: value for name, value in self._settings.items() if value}

    async def change(self, owner: str, changes: Mapping[str, str]) -> None:
        self._settings |= changes

    async def recall(self, owner: str, name: str) -> str | None:
        return self._memory.get(name)

    async def remember(self, owner: str, values: Mapping[str, str]) -> None:
        self._memory.update(values)

    async def forget(self, owner: str) -> None:
        self._settings.clear()
        self._memory.clear()

    async def claim(self, delivery: str) -> bool:
        return True
