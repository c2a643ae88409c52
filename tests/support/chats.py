"""One way to hold a conversation, over each platform's real library."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import count

import discord
import simcord

from bot import pairs
from bot.adapters.discord import DiscordBot
from bot.adapters.telegram import TelegramBot
from bot.commands.table import COMMANDS
from bot.config import Environment
from bot.options import OPTIONS
from bot.parsing import parse
from tests.support.telegram_api import TOKEN, telegram_api

USERS = {"ann": 1, "bo": 2, "admin": 3}
GROUP = -100
SHOWING = ("sendMessage", "sendPhoto", "editMessageText", "deleteMessage")


@dataclass
class Seen:
    """What the user sees after speaking or pressing."""

    text: str = ""
    bold: str = ""
    buttons: tuple[str, ...] = ()
    image: bytes | None = None
    refused: bool = False  # a press was answered only to the presser
    message: object = None
    id: int = 0


class TelegramChat:
    def __init__(self, api):
        self.api, self._ids = api, count(1)
        api.admins.add(USERS["admin"])

    def id(self, who):
        return f"telegram:{USERS[who]}"

    async def say(self, text, who="ann", *, private=False, file=None):
        more = {"document": self.api.document(*file), "caption": text} if file else {}
        message = self.api.message(
            None if file else text, USERS[who], None if private else GROUP, **more
        )
        before = len(self.api.sent(*SHOWING))
        await self.api.push(message=message)
        return _telegram((await self.api.wait(before + 1, *SHOWING))[before])

    async def press(self, seen, label, who="ann"):
        rows = seen.message["reply_markup"]["inline_keyboard"]
        data = next(key["callback_data"] for row in rows for key in row if key["text"] == label)
        answers, before = (len(self.api.sent(*m)) for m in (["answerCallbackQuery"], SHOWING))
        press = {"id": str(next(self._ids)), "chat_instance": "1", "data": data}
        user = self.api.message(None, USERS[who])["from"]
        await self.api.push(
            callback_query=press | {"from": user, "message": seen.message["result"]}
        )
        if told := (await self.api.wait(answers + 1, "answerCallbackQuery"))[-1].get("text"):
            return Seen(told, refused=True)
        return _telegram((await self.api.wait(before + 1, *SHOWING))[before])

    async def now(self, seen):
        """The message as it stands, or None once it is deleted."""
        calls = [c for c in self.api.sent(*SHOWING) if c.get("message_id") == seen.id]
        if calls and calls[-1]["method"] == "deleteMessage":
            return None
        return _telegram(calls[-1]) if calls else seen


def _telegram(call):
    if call["method"] == "deleteMessage":
        return Seen()
    text = call.get("text", "")
    units = text.encode("utf-16-le")
    bold = [e for e in call.get("entities", ()) if e["type"] == "bold"]
    rows = call.get("reply_markup", {}).get("inline_keyboard", ())
    return Seen(
        text,
        "".join(units[2 * e["offset"] :][: 2 * e["length"]].decode("utf-16-le") for e in bold),
        tuple(key["text"] for row in rows for key in row),
        call.get("photo"),
        message=call,
        id=call["result"]["message_id"],
    )


class DiscordChat:
    def __init__(self, env):
        self.env, guild = env, env.create_guild()
        self.channel = guild.create_text_channel("general")
        managers = guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        self.users = {who: env.create_user(who) for who in USERS}
        self.members = {
            who: guild.add_member(user, roles=[managers] * (who == "admin"))
            for who, user in self.users.items()
        }

    def id(self, who):
        return f"discord:{self.users[who].id}"

    async def say(self, text, who="ann", *, private=False, file=None):
        """Fills in the slash command's options as the message gives them."""
        request = parse(text).request
        command = COMMANDS[request.command]
        rest, typed = pairs.extract(request.text, command.options)
        options = {name: OPTIONS[name].kind(value) for name, value in typed.items()}
        options |= ({command.argument.name: rest} if rest else {}) | (
            {"file": file} if file else {}
        )
        if private:
            result = await self.users[who].slash(command.name, **options)
        else:
            result = await self.members[who].slash(self.channel, command.name, **options)
        return await _discord(result.response or result.followups[0])

    async def press(self, seen, label, who="ann"):
        in_group = seen.message.channel_id == self.channel.id
        result = await (self.members if in_group else self.users)[who].click(
            seen.message, label=label
        )
        if not (shown := next(iter(result.followups), result.response)):
            return Seen()
        after = await _discord(shown)
        after.refused = shown.ephemeral and shown.id != seen.id
        return after

    async def now(self, seen):
        with suppress(simcord.BackendError):
            stored = self.env.backend.get_message(seen.message.channel_id, seen.id)
            return await _discord(type(seen.message)(self.env, stored))
        return None


async def _discord(message):
    content = message.content or ""
    return Seen(
        re.sub(r"\\(.)|\*\*|`", lambda found: found[1] or "", content),
        "".join(re.findall(r"(?<!\\)\*\*(.+?)\*\*", content)),
        tuple(key["label"] for row in message.components for key in row["components"]),
        await message.attachments[0].read() if message.attachments else None,
        message=message,
        id=message.id,
    )


@asynccontextmanager
async def telegram_chat(dispatcher):
    async with telegram_api() as api:
        bot = TelegramBot(dispatcher, Environment(telegram_token=TOKEN, telegram_api_url=api.url))
        serving = asyncio.create_task(bot.serve())
        await asyncio.wait(
            [serving, asyncio.create_task(api.polling.wait())], return_when="FIRST_COMPLETED"
        )
        try:
            yield TelegramChat(api)
        finally:
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving


@asynccontextmanager
async def discord_chat(dispatcher):
    """simcord must be entered and left in one task, which a fixture's two halves are not."""
    started, over = asyncio.Future(), asyncio.Event()

    async def hold():
        bot = DiscordBot(dispatcher, Environment(discord_shards="0/1"))
        async with simcord.run(bot, settle_timeout=60) as env:
            started.set_result(env)
            await over.wait()

    holding = asyncio.create_task(hold())
    await asyncio.wait([holding, started], return_when="FIRST_COMPLETED")
    try:
        yield DiscordChat(started.result())
    finally:
        over.set()
        await holding
