"""Discord, through discord.py."""

from bot.adapters.discord.client import DiscordBot

__all__ = ["DiscordBot"]
