"""Telegram, through python-telegram-bot."""

import asyncio
import logging
from collections.abc import Sequence

from telegram import BotCommand, LinkPreviewOptions, Message, MessageEntity, Update
from telegram.constants import ChatType, MessageLimit
from telegram.error import InvalidToken, NetworkError, TelegramError
from telegram.ext import (
    AIORateLimiter,
    Application,
    ContextTypes,
    Defaults,
    MessageHandler,
    filters,
)

from bot.adapters.lengths import split, utf16_length
from bot.commands.table import COMMANDS
from bot.dispatcher import Dispatcher
from bot.messages import Caller, Span
from bot.parsing import parse
from generator import TijiError

log = logging.getLogger(__name__)


class TelegramBot:
    def __init__(self, dispatcher: Dispatcher, token: str, api_url: str) -> None:
        self.dispatcher = dispatcher
        defaults = Defaults(
            link_preview_options=LinkPreviewOptions(is_disabled=True),
            allow_sending_without_reply=True,
        )
        self.application = (
            Application.builder()
            .token(token)
            .base_url(f"{api_url.rstrip('/')}/bot")
            .base_file_url(f"{api_url.rstrip('/')}/file/bot")
            .defaults(defaults)
            .concurrent_updates(True)
            .rate_limiter(AIORateLimiter(max_retries=2))
            .build()
        )
        self.application.add_handler(
            MessageHandler(filters.TEXT & filters.UpdateType.MESSAGE, self._on_message)
        )

    async def serve(self) -> None:
        """Until cancelled; then finishes the requests in hand."""
        application, updater = self.application, self.application.updater
        assert updater
        try:
            async with application:
                menu = [BotCommand(c.name, c.summary.strings[0]) for c in COMMANDS.values()]
                await application.bot.set_my_commands(menu)
                await updater.start_polling(
                    allowed_updates=[Update.MESSAGE], error_callback=_failed
                )
                await application.start()
                log.info("Telegram: serving as @%s", application.bot.username)
                try:
                    await asyncio.Future()
                finally:
                    await updater.stop()
                    await application.stop()
        except InvalidToken:
            raise TijiError("Telegram refused TELEGRAM_TOKEN. Get one from @BotFather.") from None
        except NetworkError as error:
            raise TijiError(f"Cannot reach Telegram: {error}") from None

    async def _on_message(self, update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
        message = update.effective_message
        assert message
        assert message.text
        request, addressee, is_command = parse(message.text)
        if addressee not in ("", context.bot.username.lower()):
            return
        # In a group, talk and unknown commands are meant for someone else.
        ours = addressee or (is_command and request.command in COMMANDS)
        if ours or message.chat.type == ChatType.PRIVATE:
            reply = await self.dispatcher.answer(_caller(message), request)
            for part in split(
                reply.spans, MessageLimit.MAX_TEXT_LENGTH, lambda s: utf16_length(s.text)
            ):
                await message.reply_text("".join(s.text for s in part), entities=_entities(part))


def _caller(message: Message) -> Caller:
    sender = message.sender_chat or message.from_user  # anonymous admins share one `from`
    assert sender
    return Caller(user=f"telegram:{sender.id}", chat=f"telegram:{message.chat_id}")


def _entities(spans: Sequence[Span]) -> list[MessageEntity]:
    entities, offset = [], 0
    for text, bold in spans:
        if bold:
            entities.append(MessageEntity(MessageEntity.BOLD, offset, utf16_length(text)))
        offset += utf16_length(text)
    return entities


def _failed(error: TelegramError) -> None:
    log.warning("Telegram: polling failed, and will be tried again: %s", error)
