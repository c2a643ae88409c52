"""Connects to Discord, and turns interactions into requests."""

import asyncio
import hashlib
import json
import logging
import time
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.adapters.discord import replies, slash
from bot.adapters.platform import UnreachableError
from bot.commands.table import COMMANDS
from bot.config import Environment, revealed
from bot.dispatcher import Dispatcher
from bot.messages import Caller, Request
from bot.parsing import pressed
from bot.state.sessions import StorageError
from generator import TijiError

PATIENCE = 1.5  # seconds; Discord allows three, the network's included
LAST_WAIT = 20

log = logging.getLogger(__name__)


class DiscordBot(discord.AutoShardedClient):
    def __init__(self, dispatcher: Dispatcher, environment: Environment) -> None:
        super().__init__(
            **_shards(environment.discord_shards),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=60,
        )
        self.dispatcher, self._token = dispatcher, revealed(environment.discord_token)
        self._in_hand: set[asyncio.Task[None]] = set()
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        for command in COMMANDS.values():
            if command.summary:
                self.tree.add_command(slash.command(command, self._answer, self._suggest))
        self.tree.add_command(slash.message_menu(self._answer))

    @property
    def connected(self) -> bool:
        return self.is_ready() and not self.is_closed()

    async def serve(self) -> None:
        try:
            async with self:
                try:
                    await self.start(self._token)
                finally:
                    await self.finish()
        except discord.LoginFailure:
            raise TijiError("Discord refused DISCORD_TOKEN. Copy it from the Bot page.") from None
        except (
            aiohttp.ClientError,
            OSError,
            discord.DiscordServerError,
            discord.GatewayNotFound,
            discord.RateLimited,
        ) as error:
            raise UnreachableError(f"Cannot reach Discord: {error}.") from None

    async def finish(self) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=LAST_WAIT)

    async def setup_hook(self) -> None:
        assert self.application_id
        if 0 in (self.shard_ids or [0]):
            await self._sync()
        invite = discord.utils.oauth_url(self.application_id)
        log.info("Discord: serving as %s. Invite it with %s", self.user, invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """A button says all that it means, so no view is kept and any process can answer it."""
        if interaction.type is discord.InteractionType.component and interaction.data:
            await self._answer(interaction, pressed(str(interaction.data.get("custom_id"))))

    async def _sync(self) -> None:
        """Discord rations command updates, so they are sent only when they have changed."""
        tree, translator = self.tree, slash.Translator()
        await tree.set_translator(translator)
        payload = [await c.get_translated_payload(tree, translator) for c in tree.get_commands()]
        digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        sessions, owner = self.dispatcher.services.sessions, f"discord:{self.application_id}"
        with suppress(StorageError):
            if not sessions.available or await sessions.recall(owner, "commands") != digest:
                await tree.sync()
            await sessions.remember(owner, {"commands": digest})

    async def _answer(self, interaction: discord.Interaction, request: Request) -> None:
        task = asyncio.create_task(self._reply(interaction, request))
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        try:
            await asyncio.shield(task)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.warning("Discord: a reply was not delivered: %s", error)

    async def _reply(self, interaction: discord.Interaction, request: Request) -> None:
        due = time.monotonic() + PATIENCE
        # Two processes may hold one shard, as they do for a moment in a rolling update.
        if not await self.dispatcher.services.sessions.claim(f"discord:{interaction.id}"):
            return
        command = COMMANDS.get(request.command)
        personal = command is not None and command.personal
        answer = asyncio.create_task(self.dispatcher.answer(_caller(interaction), request))
        await asyncio.wait([answer], timeout=due - time.monotonic())
        if not answer.done():
            await interaction.response.defer(thinking=not request.press, ephemeral=personal)
        await replies.deliver(interaction, await answer, personal=personal)

    async def _suggest(
        self, interaction: discord.Interaction, option: str, typed: str
    ) -> list[str]:
        return await self.dispatcher.suggestions(_caller(interaction), option, typed)


def _shards(given: str | None) -> dict[str, Any]:
    """`0,1/4` is the first two of four. With none given, this process takes them all."""
    if not given:
        return {}
    listed, _, count = given.partition("/")
    if max(ids := [int(shard) for shard in listed.split(",")]) >= int(count):
        raise TijiError(f"Bad DISCORD_SHARDS: the shards of {count} are 0 to {int(count) - 1}.")
    return {"shard_ids": ids, "shard_count": int(count)}


def _caller(interaction: discord.Interaction) -> Caller:
    async def manages() -> bool:
        return interaction.guild_id is not None and interaction.permissions.manage_guild

    return Caller(
        user=f"discord:{interaction.user.id}",
        chat=f"discord:{interaction.channel_id}",
        server=f"discord:{interaction.guild_id}" if interaction.guild_id else "",
        in_group=interaction.guild_id is not None or interaction.context.private_channel,
        language=interaction.locale.value,
        manages=manages,
    )
