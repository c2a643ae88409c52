"""The operator's settings: `config.yaml`, and secrets from the environment."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from generator.home import home
from generator.validation import Strict, read_yaml, validate


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True)

    telegram_token: SecretStr | None = None
    discord_token: SecretStr | None = None
    redis_url: SecretStr | None = None
    telegram_api_url: str = "https://api.telegram.org"
    tiji_config: Path | None = None


class Rate(Strict):
    requests: PositiveInt
    seconds: int = Field(60, ge=1, le=31 * 86400)


class Limits(Strict):
    user: Rate = Rate(requests=20)
    chat: Rate = Rate(requests=60)


class Config(Strict):
    limits: Limits = Limits()
    memory_days: int = Field(30, ge=1, le=3650)
    workers: PositiveInt | None = None
    queue: PositiveInt = 256
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @classmethod
    def load(cls, environment: Environment) -> Config:
        found = filter(Path.exists, (Path("config.yaml"), home() / "config.yaml"))
        path = environment.tiji_config or next(found, None)
        return validate(cls, read_yaml(path), str(path)) if path else cls()
