"""Telegram, through python-telegram-bot."""

from bot.adapters.telegram.client import TelegramBot

__all__ = ["TelegramBot"]
