"""From Telegram's updates to requests."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

from telegram import Chat, InlineQueryResultsButton, Message, Update, User
from telegram.constants import ChatAction, ChatMemberStatus, ChatType
from telegram.error import BadRequest, TelegramError
from telegram.ext import (
    BaseHandler,
    CallbackQueryHandler,
    ContextTypes,
    InlineQueryHandler,
    MessageHandler,
    filters,
)

from bot.adapters.telegram import replies
from bot.commands.table import COMMANDS
from bot.dispatcher import Dispatcher
from bot.messages import Caller, Effect, Reply, Request, Upload
from bot.parsing import parse, pressed
from bot.state.profile import migrate

type Context = ContextTypes.DEFAULT_TYPE

UPDATES = [Update.MESSAGE, Update.CHANNEL_POST, Update.CALLBACK_QUERY, Update.INLINE_QUERY]
SLOW = 0.5  # seconds of work before the bot shows that it is typing
TYPING_SHOWS = 4.5
PAUSE = 0.5  # an inline query comes for each key; only one that the user rests on is answered
NOTICE = 100  # characters: each may take two of the 200 units that Telegram allows


class Updates:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self._latest_query: dict[int, str] = {}

    def handlers(self) -> list[BaseHandler[Any, Context, Any]]:
        unedited = filters.UpdateType.MESSAGE | filters.UpdateType.CHANNEL_POST
        return [
            MessageHandler(filters.StatusUpdate.MIGRATE, self._on_migration),
            MessageHandler(
                (filters.TEXT | filters.CAPTION) & unedited & ~filters.IS_AUTOMATIC_FORWARD,
                self._on_text,
            ),
            CallbackQueryHandler(self._on_press),
            InlineQueryHandler(self._on_query),
        ]

    async def _on_text(self, update: Update, context: Context) -> None:
        message = update.effective_message
        assert message
        request, addressee, is_command = parse(message.text or message.caption or "")
        if message.caption and not is_command:
            return
        if addressee not in ("", context.bot.username.lower()) or message.via_bot:
            return
        # In a group, talk and unknown commands are meant for someone else.
        known = request.command in COMMANDS and not COMMANDS[request.command].button_only
        if not (addressee or (is_command and known) or message.chat.type == ChatType.PRIVATE):
            return
        request = _in_context(request, message)
        # Anonymous admins and channels share a made-up `from`.
        sender = message.sender_chat or message.from_user or message.chat
        reply = await self._answer(message, _caller(sender, message.chat), request)
        if reply.effect is not Effect.SHUN:
            await replies.send(message, reply)

    async def _on_press(self, update: Update, context: Context) -> None:
        query = update.callback_query
        assert query
        if not query.message:  # one sent inline, which has no buttons of ours
            await query.answer()
            return
        if not isinstance(message := query.message, Message):  # only its id and chat are given
            message = Message(message.message_id, message.date, message.chat)
            message.set_bot(context.bot)
        caller = _caller(query.from_user, message.chat)
        reply = await self._answer(message, caller, pressed(query.data or ""))
        with suppress(BadRequest):  # Telegram stops waiting after a while
            await query.answer(None if reply.ok else reply.text[:NOTICE], show_alert=not reply.ok)
        if reply.ok:
            await replies.apply(message, reply)

    async def _on_query(self, update: Update, context: Context) -> None:
        query = update.inline_query
        assert query
        user = query.from_user
        self._latest_query[user.id] = query.id
        await asyncio.sleep(PAUSE)
        if self._latest_query.get(user.id) != query.id:
            return
        del self._latest_query[user.id]
        caller = _caller(user, Chat(user.id, ChatType.PRIVATE))
        offers = await self.dispatcher.offers(caller, parse(query.query).request)
        results = [replies.article(n, reply) for n, reply in enumerate(offers) if reply.ok]
        refusal = InlineQueryResultsButton(
            offers[0].text.split("\n")[0][:64], start_parameter="help"
        )
        await query.answer(results, 0, is_personal=True, button=None if results else refusal)

    async def _on_migration(self, update: Update, context: Context) -> None:
        message = update.effective_message
        assert message
        old = message.migrate_from_chat_id or message.chat_id
        new = message.migrate_to_chat_id or message.chat_id
        await migrate(self.dispatcher.services.sessions, f"telegram:{old}", f"telegram:{new}")

    async def _answer(self, message: Message, caller: Caller, request: Request) -> Reply:
        typing = asyncio.create_task(_show_typing(message))
        try:
            return await self.dispatcher.answer(caller, request)
        finally:
            typing.cancel()
            await asyncio.wait([typing])


def _in_context(request: Request, message: Message) -> Request:
    """Adds what the message replies to. To follow up one of our poems is to press its button."""
    earlier, command = message.reply_to_message, COMMANDS.get(request.command)
    ours = earlier and earlier.from_user and earlier.from_user.id == message.get_bot().id
    if command and command.follows and ours and earlier and earlier.reply_markup:
        data = earlier.reply_markup.inline_keyboard[0][0].callback_data
        return replace(request, press=pressed(str(data)).press)
    quoted = message.quote or earlier
    text = (quoted and (quoted.text or getattr(quoted, "caption", ""))) or ""
    return replace(request, quoted=text, upload=_upload(message))


def _upload(message: Message) -> Upload | None:
    """The file under a caption, or that of the message replied to."""
    document = message.document or (message.reply_to_message and message.reply_to_message.document)
    if not document:
        return None

    async def fetch() -> bytes:
        return bytes(await (await document.get_file()).download_as_bytearray(read_timeout=60))

    return Upload(document.file_name or "", document.file_size or 0, fetch)


async def _show_typing(message: Message) -> None:
    await asyncio.sleep(SLOW)
    with suppress(TelegramError):
        while True:
            await message.reply_chat_action(ChatAction.TYPING)
            await asyncio.sleep(TYPING_SHOWS)


def _caller(sender: User | Chat, chat: Chat) -> Caller:
    async def manages() -> bool:
        if chat.type == ChatType.PRIVATE or isinstance(sender, Chat):
            return chat.type != ChatType.PRIVATE and sender.id == chat.id
        with suppress(TelegramError):
            member = await chat.get_member(sender.id)
            return member.status in (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)
        return False

    return Caller(
        user=f"telegram:{sender.id}",
        chat=f"telegram:{chat.id}",
        in_group=chat.type != ChatType.PRIVATE,
        language=(isinstance(sender, User) and sender.language_code) or "",
        manages=manages,
    )
