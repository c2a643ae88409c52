"""Logging that cannot print a secret."""

import logging
import re
from urllib.parse import quote, urlsplit

from bot.config import Environment

LIBRARIES_LEVEL = logging.WARNING  # below this they log users' messages


class Redacting(logging.Formatter):
    """Works on the finished line, because tokens also turn up in tracebacks."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        spellings = {spelling for secret in secrets for spelling in (secret, quote(secret))}
        longest_first = sorted(spellings, key=len, reverse=True)
        self._secrets = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[secret]", super().format(record))


def start(level: str, environment: Environment) -> None:
    given = (environment.telegram_token, environment.discord_token)
    secrets = [token.get_secret_value() for token in given if token]
    if environment.redis_url:
        secrets.append(urlsplit(environment.redis_url.get_secret_value()).password or "")
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting([secret for secret in secrets if secret]))
    logging.basicConfig(level=LIBRARIES_LEVEL, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level.upper())
    logging.captureWarnings(True)
