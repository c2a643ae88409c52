"""Logging that cannot print a secret."""

import logging
import re
from urllib.parse import quote, unquote

from bot.config import Environment, revealed

LIBRARIES_LEVEL = logging.WARNING  # below this they log users' messages


class Redacting(logging.Formatter):
    """Works on the finished line, because tokens also turn up in tracebacks."""

    def __init__(self, environment: Environment) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        url = revealed(environment.redis_url)
        passwords = (*re.findall("://[^:]*:(.+)@", url), *re.findall("password=([^&]+)", url))
        tokens = map(revealed, (environment.telegram_token, environment.discord_token))
        secrets = filter(None, (*tokens, *passwords))
        spellings = {spell(secret) for secret in secrets for spell in (str, quote, unquote)}
        longest_first = sorted(spellings, key=len, reverse=True)
        self._secrets = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    def format(self, record: logging.LogRecord) -> str:
        return self.hide(super().format(record))

    def hide(self, text: str) -> str:
        return self._secrets.sub("[secret]", text)


def start(level: str, environment: Environment) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(environment))
    logging.basicConfig(level=LIBRARIES_LEVEL, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level.upper())
    logging.captureWarnings(True)
