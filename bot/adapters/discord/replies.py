"""From replies to Discord's messages."""

import io
import re
from typing import Any

import discord

from bot.adapters.following import follow
from bot.adapters.lengths import split, utf16_length
from bot.messages import Effect, Reply, Span, Style

MAX_CONTENT = 2000
NO_BUTTONS: dict[str, Any] = {"view": None}
MARKUP = re.compile(r"[\\*_~`|<>\[\]#@:.+-]")


async def deliver(interaction: discord.Interaction, reply: Reply, *, personal: bool) -> None:
    async def edit(sequel: Reply) -> None:
        await interaction.edit_original_response(**NO_BUTTONS | _messages(sequel)[0])

    await _deliver(interaction, reply, personal=personal)
    if interaction.message and reply.effect is Effect.EDIT:
        follow(interaction.message.id, reply, edit)
    elif reply.sequels:
        follow((await interaction.original_response()).id, reply, edit)


async def _deliver(interaction: discord.Interaction, reply: Reply, *, personal: bool) -> None:
    response, hidden = interaction.response, personal or not reply.ok
    messages = _messages(reply)
    if reply.effect is Effect.DELETE:
        if not response.is_done():
            await response.defer()
        await interaction.delete_original_response()
        return
    if reply.effect is Effect.EDIT and len(messages) == 1:
        edit = interaction.edit_original_response if response.is_done() else response.edit_message
        await edit(**NO_BUTTONS | messages[0])
        return
    if response.type is discord.InteractionResponseType.deferred_channel_message:
        if hidden == personal:
            first = messages.pop(0)
            await interaction.edit_original_response(attachments=first.pop("files", []), **first)
        else:  # deferring made it public, and an error is not
            await interaction.delete_original_response()
    for message in messages:
        send = interaction.followup.send if response.is_done() else response.send_message
        await send(**message, ephemeral=hidden, suppress_embeds=True)


def _messages(reply: Reply) -> list[dict[str, Any]]:
    if reply.image:
        alternative = reply.text[:500]
        return [
            {"files": [discord.File(io.BytesIO(reply.image), "tiji.jpg", description=alternative)]}
        ]
    parts = split(reply.spans, MAX_CONTENT, lambda span: utf16_length(_markdown(span)))
    messages: list[dict[str, Any]] = [{"content": "".join(map(_markdown, part))} for part in parts]
    if reply.buttons:
        messages[-1]["view"] = view = discord.ui.View(timeout=None)
        for row, buttons in enumerate(reply.buttons):
            for label, data in buttons:
                view.add_item(discord.ui.Button(label=label, custom_id=data, row=row))
        view.stop()  # so that discord.py does not keep it in memory
    return messages


def _markdown(span: Span) -> str:
    """With its colon escaped, an address is not a link and does not unfurl."""
    if span.style is Style.CODE:
        return f"`{span.text}`"
    text = MARKUP.sub(r"\\\g<0>", span.text)
    return f"**{text}**" if span.style is Style.BOLD else text
