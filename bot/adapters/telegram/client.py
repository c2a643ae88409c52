"""Connects to Telegram, by polling or by webhook, and sets the command menus."""

import asyncio
import hmac
import logging
from typing import Any
from urllib.parse import urlsplit

from telegram import BotCommand, LinkPreviewOptions, Update
from telegram.error import BadRequest, Conflict, InvalidToken, NetworkError, TelegramError
from telegram.ext import (
    Application,
    ApplicationBuilder,
    ApplicationHandlerStop,
    ContextTypes,
    Defaults,
    TypeHandler,
    Updater,
)

from bot.adapters.platform import UnreachableError
from bot.adapters.telegram.retrying import Retrying
from bot.adapters.telegram.updates import UPDATES, Updates
from bot.commands.table import COMMANDS
from bot.config import Environment, host_and_port, revealed
from bot.dispatcher import Dispatcher
from bot.voice import Language, Voice
from generator import TijiError

type Builder = ApplicationBuilder[Any, Any, Any, Any, Any, Any]
type AnyApplication = Application[Any, Any, Any, Any, Any, Any]

# Telegram has one code for both Chinese scripts.
MENUS: dict[str, Language] = {"en": "en", "zh": "zh-hans", "ko": "ko"}

log = logging.getLogger(__name__)


def assembled(builder: Builder, dispatcher: Dispatcher) -> AnyApplication:
    """The bot, on whatever transport `builder` has."""
    defaults = Defaults(
        link_preview_options=LinkPreviewOptions(is_disabled=True), allow_sending_without_reply=True
    )
    application = (
        builder.defaults(defaults)
        .concurrent_updates(4096)  # the dispatcher's queue is the bound, and it says "busy"
        .rate_limiter(Retrying())
        .build()
    )
    application.add_handlers(Updates(dispatcher).handlers())
    application.add_error_handler(_undelivered)
    return application


class TelegramBot:
    def __init__(self, dispatcher: Dispatcher, environment: Environment) -> None:
        self.dispatcher, self.environment = dispatcher, environment
        api_url = environment.telegram_api_url.rstrip("/")
        builder = (
            Application.builder()
            .token(revealed(environment.telegram_token))
            .base_url(f"{api_url}/bot")
            .base_file_url(f"{api_url}/file/bot")
            .pool_timeout(30)
        )
        self.application = assembled(builder, dispatcher)

    @property
    def connected(self) -> bool:
        return self.application.running

    async def serve(self) -> None:
        application, updater = self.application, self.application.updater
        assert updater
        try:
            async with application:
                await self._set_menus()
                await self._listen(updater)
                await application.start()
                log.info("Telegram: serving as @%s", application.bot.username)
                try:
                    await asyncio.Future()
                finally:
                    await updater.stop()
                    await application.stop()
        except InvalidToken:
            raise TijiError("Telegram refused TELEGRAM_TOKEN. Get one from @BotFather.") from None
        except BadRequest as error:
            raise TijiError(f"Telegram refused the set-up: {error}") from None
        except NetworkError as error:
            raise UnreachableError(f"Cannot reach Telegram: {error}.") from None

    async def _listen(self, updater: Updater) -> None:
        if not (url := self.environment.telegram_webhook_url):
            await updater.start_polling(allowed_updates=UPDATES, error_callback=_failed)
            return
        self.application.add_handler(TypeHandler(Update, self._once), group=-1)
        # Every replica derives the same secret, and it does not give the token away.
        secret = hmac.new(updater.bot.token.encode(), b"tiji webhook", "sha256").hexdigest()
        try:
            await updater.start_webhook(
                *host_and_port(self.environment.tiji_webhook_address),
                url_path=urlsplit(url).path,
                webhook_url=url,
                allowed_updates=UPDATES,
                secret_token=secret,
            )
        except OSError as error:
            raise TijiError(f"Cannot listen on TIJI_WEBHOOK_ADDRESS: {error}") from None

    async def _once(self, update: Update, context: ContextTypes.DEFAULT_TYPE) -> None:
        """Telegram delivers an update again if it misses the answer, perhaps to another replica."""
        delivery = f"telegram:{context.bot.id}:{update.update_id}"
        if not await self.dispatcher.services.sessions.claim(delivery):
            raise ApplicationHandlerStop

    async def _set_menus(self) -> None:
        listed = [c for c in COMMANDS.values() if not c.for_admins]
        for code, language in (("", self.dispatcher.config.language), *MENUS.items()):
            say = Voice(language)
            menu = [BotCommand(c.name, say(c.summary)) for c in listed if c.summary]
            await self.application.bot.set_my_commands(menu, language_code=code or None)


def _failed(error: TelegramError) -> None:
    if isinstance(error, Conflict):
        log.error(
            "Telegram: another process is using this token, and each gets only some messages. "
            "Stop one, or set TELEGRAM_WEBHOOK_URL on all."
        )
    else:
        log.warning("Telegram: polling failed, and will be tried again: %s", error)


async def _undelivered(_: object, context: ContextTypes.DEFAULT_TYPE) -> None:
    """Logs the error without the update, which holds the user's text."""
    if isinstance(context.error, TelegramError):
        log.warning("Telegram: a reply was not delivered: %s", context.error)
    else:
        log.error("Telegram: an update failed", exc_info=context.error)
