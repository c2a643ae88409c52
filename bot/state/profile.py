"""The saved settings that bear on one request: the user's own, and their group's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from bot.messages import Caller
from bot.state.sessions import Sessions

FORMERLY = "formerly"
GROUP = "group:"


def group_owner(group: str) -> str:
    """An anonymous admin's id is the group's, so the two must not share a key."""
    return GROUP + group


@dataclass(frozen=True, slots=True)
class Profile:
    own: Mapping[str, str]
    group: Mapping[str, str]

    @classmethod
    async def read(cls, sessions: Sessions, caller: Caller) -> Self:
        group = await sessions.settings(group_owner(caller.group)) if caller.in_group else {}
        return cls(await sessions.settings(caller.user), group)

    def setting(self, name: str) -> str:
        return self.group.get(name) or self.own.get(name, "")

    def ids(self, caller: Caller) -> set[str]:
        return {caller.user, caller.chat, caller.server, self.former_id} - {""}

    def switched_off(self, command: str) -> bool:
        return f"off:{command}" in self.group

    @property
    def former_id(self) -> str:
        """A Telegram group's id before it became a supergroup."""
        return self.group.get(FORMERLY, "")


async def migrate(sessions: Sessions, old: str, new: str) -> None:
    """Telegram announces a migration in both chats, so this may run twice."""
    if FORMERLY not in await sessions.settings(group_owner(new)):
        settings = await sessions.settings(group_owner(old))
        await sessions.change(group_owner(new), settings | {FORMERLY: old})
        await sessions.forget(group_owner(old))
