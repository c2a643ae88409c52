"""From replies to Telegram's messages. Styles go as entities, so no text is ever parsed."""

import re
from collections.abc import Sequence
from functools import partial

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    LinkPreviewOptions,
    Message,
    MessageEntity,
)
from telegram.constants import MessageLimit
from telegram.error import BadRequest, ChatMigrated

from bot.adapters.following import follow
from bot.adapters.lengths import split, utf16_length
from bot.messages import Effect, Reply, Span, Style

ENTITIES = {Style.BOLD: MessageEntity.BOLD, Style.CODE: MessageEntity.CODE}
MENTION = re.compile(r"(@\w+)", re.ASCII)


async def send(message: Message, reply: Reply) -> None:
    """In answer to `message`, in its forum topic."""
    try:
        if reply.image:
            await message.reply_photo(reply.image)
            return
        parts = _parts(reply)
        for number, (text, entities) in enumerate(parts, 1):
            keyboard = _keyboard(reply) if number == len(parts) else None
            sent = await message.reply_text(text, entities=entities, reply_markup=keyboard)
        _follow(sent, reply)
    except ChatMigrated as moved:
        chat = {"id": moved.new_chat_id, "type": "supergroup"}
        await send(
            Message.de_json(message.to_dict() | {"chat": chat, "message_id": 0}, message.get_bot()),
            reply,
        )


async def apply(message: Message, reply: Reply) -> None:
    """Answers the press of a button under `message`."""
    (text, _), *rest = _parts(reply)
    if reply.effect is Effect.DELETE:
        try:
            await message.delete()
        except BadRequest:  # a bot may delete only for 48 hours
            await message.edit_text(text)
    elif reply.effect is Effect.EDIT and not rest:
        _follow(message, reply)
        try:
            await _edit(message, reply)
        except BadRequest:  # deleted meanwhile, or too old to edit
            await send(message, reply)
    else:
        await send(message, reply)


async def _edit(message: Message, reply: Reply) -> None:
    text, entities = _parts(reply)[0]
    try:
        await message.edit_text(text, entities=entities, reply_markup=_keyboard(reply))
    except BadRequest as error:
        if "not modified" not in error.message:
            raise


def _follow(message: Message, reply: Reply) -> None:
    follow((message.chat_id, message.id), reply, partial(_edit, message))


def article(number: int, reply: Reply) -> InlineQueryResultArticle:
    text, entities = _parts(reply)[0]
    title, _, rest = text.partition("\n")
    return InlineQueryResultArticle(
        str(number),
        title[:64],
        InputTextMessageContent(
            text, entities=entities, link_preview_options=LinkPreviewOptions(is_disabled=True)
        ),
        description=" ".join(rest.split())[:120] or None,
    )


def _parts(reply: Reply) -> list[tuple[str, list[MessageEntity]]]:
    parts = split(reply.spans, MessageLimit.MAX_TEXT_LENGTH, lambda span: utf16_length(span.text))
    return [("".join(span.text for span in part), _entities(part)) for part in parts]


def _entities(spans: Sequence[Span]) -> list[MessageEntity]:
    """Telegram finds mentions by itself in any text but code, so they are sent as code."""
    entities, offset = [], 0
    for span in spans:
        for number, text in enumerate(MENTION.split(span.text)):
            kind = ENTITIES.get(Style.CODE if number % 2 else span.style)
            if kind and text:
                entities.append(MessageEntity(kind, offset, utf16_length(text)))
            offset += utf16_length(text)
    return entities


def _keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = [[InlineKeyboardButton(b.label, callback_data=b.data) for b in r] for r in reply.buttons]
    return InlineKeyboardMarkup(rows) if rows else None
