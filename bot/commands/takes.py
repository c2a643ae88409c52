"""A take is a request and the writing that answered it, kept for /again and the buttons."""

import secrets
from typing import Any

from pydantic import BaseModel, Field

from bot.commands.call import Call
from bot.state.sessions import StorageError
from generator import InputError, Poem


class Take(BaseModel, frozen=True):
    """Stored, so a new field needs a default."""

    id: str = Field(default_factory=lambda: secrets.token_hex(5))
    owner: str
    chat: str
    command: str
    text: str
    options: dict[str, Any]
    after: str
    poem: Poem

    @property
    def rewritable(self) -> list[str]:
        """The lines, as `keep` takes them, if one can be rewritten alone."""
        if self.poem.form == "acrostic":
            return [line for line in self.poem.text.splitlines() if line]
        return [] if self.poem.form in ("text", "couplet") else list(self.poem.lines)


def _chat(call: Call) -> str:
    return call.profile.former_id or call.caller.chat


async def keep(call: Call, poem: Poem) -> Take | None:
    """None while Redis is down: the poem is still sent, without buttons."""
    take = Take(
        owner=call.press.owner if call.press and await call.pressed_own() else call.caller.user,
        chat=_chat(call),
        command=call.command.name,
        text=call.text,
        options=dict(call.options),
        after=call.after,
        poem=poem,
    )
    sessions, stored = call.services.sessions, take.model_dump_json()
    # The last is kept for each chat, so that a group never sees what was asked in private.
    owned = {take.owner: {f"take:{take.id}": stored}}
    owned.setdefault(call.caller.user, {})[f"last:{take.chat}"] = stored
    try:
        for owner, values in owned.items():
            await sessions.remember(owner, values)
    except StorageError:
        return None
    return take


async def find(call: Call) -> Take:
    """The take under the pressed button, or else the user's last in this chat."""
    sessions = call.services.sessions
    if not call.press:
        if stored := await sessions.recall(call.caller.user, f"last:{_chat(call)}"):
            return Take.model_validate_json(stored)
        raise InputError(t"You have asked for nothing in this chat yet.")
    stored = await sessions.recall(call.press.owner, f"take:{call.press.take}")
    if stored and (take := Take.model_validate_json(stored)).chat == _chat(call):
        return take
    raise InputError(t"This button has expired. Send the request again.")
