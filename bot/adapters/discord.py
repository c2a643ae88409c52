"""Discord, through discord.py's slash commands."""

import asyncio
import logging
import re
from inspect import Parameter, Signature
from typing import Any, Literal

import aiohttp
import discord
from discord import app_commands

from bot.adapters.lengths import split, utf16_length
from bot.commands.call import Command
from bot.commands.table import COMMANDS
from bot.dispatcher import Dispatcher
from bot.messages import Caller, Request, Span
from bot.options import OPTIONS, Option
from generator import TijiError

MAX_CONTENT = 2000
PATIENCE = 1.5  # seconds; Discord allows three, the network's included
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:.+-]")

log = logging.getLogger(__name__)


class DiscordBot(discord.Client):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.dispatcher = dispatcher
        self.tree = app_commands.CommandTree(self)
        for command in COMMANDS.values():
            self.tree.add_command(self._slash(command))

    async def serve(self, token: str) -> None:
        try:
            async with self:
                await self.start(token)
        except discord.LoginFailure:
            raise TijiError("Discord refused DISCORD_TOKEN. Copy it from the Bot page.") from None
        except aiohttp.ClientError as error:
            raise TijiError(f"Cannot reach Discord: {error}") from None

    async def setup_hook(self) -> None:
        await self.tree.sync()
        assert self.application_id
        invite = discord.utils.oauth_url(self.application_id)
        log.info("Discord: serving as %s. Invite it with %s", self.user, invite)

    def _slash(self, command: Command) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: discord.Interaction, **values: object) -> None:
            given = {name: str(value) for name, value in values.items() if value is not None}
            text = given.pop(command.argument.name, "") if command.argument else ""
            await self._answer(interaction, Request(command.name, text, given))

        fields = [Option(a.name, a.help) for a in [command.argument] if a]
        fields += [OPTIONS[name] for name in command.options]
        # discord.py reads a command's options from its callback's signature.
        callback.__signature__ = Signature(  # type: ignore[attr-defined]
            [Parameter("interaction", Parameter.POSITIONAL_ONLY), *map(_parameter, fields)]
        )
        app_commands.describe(**{field.name: field.help.strings[0] for field in fields})(callback)
        return app_commands.Command(
            name=command.name, description=command.summary.strings[0], callback=callback
        )

    async def _answer(self, interaction: discord.Interaction, request: Request) -> None:
        caller = Caller(f"discord:{interaction.user.id}", f"discord:{interaction.channel_id}")
        answer = asyncio.create_task(self.dispatcher.answer(caller, request))
        done, _ = await asyncio.wait([answer], timeout=PATIENCE)
        if not done:
            await interaction.response.defer(thinking=True)
        reply = await answer
        first, *rest = (
            "".join(map(_markdown, part))
            for part in split(reply.spans, MAX_CONTENT, lambda span: utf16_length(_markdown(span)))
        )
        if done:
            await interaction.response.send_message(first, ephemeral=not reply.ok)
        else:
            await interaction.edit_original_response(content=first)
        for content in rest:
            await interaction.followup.send(content, ephemeral=not reply.ok)


def _parameter(option: Option) -> Parameter:
    kind: Any = option.kind
    if option.choices:
        kind = Literal[tuple(map(option.kind, option.choices))]
    elif option.bounds:
        kind = app_commands.Range[kind, *option.bounds]  # type: ignore[misc]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)


def _markdown(span: Span) -> str:
    """With its colon escaped, an address is not a link and does not unfurl."""
    text = MARKUP.sub(r"\\\g<0>", span.text)
    return f"**{text}**" if span.bold else text
