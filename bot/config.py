"""Settings: `config.yaml`, and the environment for what is secret or per process."""

import re
from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.voice import Language, language_of
from generator import TijiError
from generator.home import home
from generator.validation import Strict, read_yaml, validate

type Id = Annotated[str, BeforeValidator(_checked_id)]
type UserId = Annotated[Id, AfterValidator(_of_a_user)]
type Address = Annotated[str, Field(pattern=r"^.+:[0-9]{1,5}$")]

HEADING = """\
# tiji's settings, shown at their defaults. Tokens go in the environment, never here.
# Ids look like telegram:123 or discord:456, and /whoami shows them.
"""


def _checked_id(given: object) -> object:
    if not re.fullmatch("(telegram|discord):-?[0-9]+", str(given)):
        raise ValueError("write an id as /whoami shows it, with no space: telegram:123")
    return given


def _of_a_user(id_: str) -> str:
    if "-" in id_:
        raise ValueError("that is a chat's id, and an operator is a user")
    return id_


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True)

    telegram_token: SecretStr | None = None
    discord_token: SecretStr | None = None
    redis_url: SecretStr | None = None
    telegram_api_url: str = "https://api.telegram.org"
    telegram_webhook_url: Annotated[str, Field(pattern="^https?://")] | None = None
    tiji_webhook_address: Address = "127.0.0.1:8443"
    tiji_health_address: Address = "127.0.0.1:9464"
    discord_shards: Annotated[str, Field(pattern=r"^[0-9]+(,[0-9]+)*/[1-9][0-9]*$")] | None = None
    tiji_config: Path | None = None

    @classmethod
    def load(cls) -> Environment:
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            raise TijiError(f"Bad {str(fault['loc'][0]).upper()}: {fault['msg']}") from None


def revealed(secret: SecretStr | None) -> str:
    return secret.get_secret_value().strip() if secret else ""


def host_and_port(address: str) -> tuple[str, int]:
    host, _, port = address.rpartition(":")
    return host.strip("[]"), int(port)


class Section(Strict):
    @model_validator(mode="before")
    @classmethod
    def _blank_is_default(cls, given: object) -> object:
        """A key has no value once its items are commented out. Unknown keys are still refused."""
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if v is not None or k not in cls.model_fields}


class Rate(Section):
    requests: PositiveInt
    seconds: int = Field(60, ge=1, le=31 * 86400)


class Limits(Section):
    user: Rate = Rate(requests=20)
    chat: Rate = Rate(requests=60)


class Training(Section):
    group_admins: bool = False
    minutes: float = Field(7, gt=0, le=1440)


class Config(Section):
    operators: tuple[UserId, ...] = Field(
        (), description="The users who may use /train, /models, /rollback and /status."
    )
    training: Training = Field(
        Training(),
        description="Whether a group's admins may train its own model, and how long a job trains.",
    )
    limits: Limits = Field(
        Limits(), description="At most this many requests in any window of this many seconds."
    )
    allow: tuple[Id, ...] = Field(
        (), description="If not empty, the only users, chats and servers that are served."
    )
    block: tuple[Id, ...] = Field((), description="Users, chats and servers that are never served.")
    blocked_words: tuple[str, ...] = Field(
        (), description="Refused in requests, and never written."
    )
    language: Language = Field(
        "en", description="For users whose own is not one of en, zh-hans, zh-hant and ko."
    )
    memory_days: int = Field(
        30,
        ge=1,
        le=3650,
        description="How long a request is remembered, for /again and the buttons.",
    )
    workers: PositiveInt | None = Field(
        None, description="Poems written at once; null for one a core."
    )
    queue: PositiveInt = Field(
        256, description="Requests that may wait. Past that, the bot says that it is busy."
    )
    log_level: Literal["debug", "info", "warning", "error"] = Field(
        "info", description="debug, info, warning or error. None logs what users write."
    )

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: object) -> str:
        return str(level).lower()

    @field_validator("language", mode="before")
    @classmethod
    def _by_any_tag(cls, tag: object) -> object:
        return language_of(str(tag)) or tag

    @staticmethod
    def path(environment: Environment) -> Path | None:
        found = filter(Path.exists, (Path("config.yaml"), home() / "config.yaml"))
        return environment.tiji_config or next(found, None)

    @classmethod
    def load(cls, environment: Environment) -> Config:
        path = cls.path(environment)
        return validate(cls, read_yaml(path), str(path)) if path else cls()

    @classmethod
    def commented(cls) -> str:
        """The file that `tiji init` writes."""
        return HEADING + "".join(
            f"\n# {cls.model_fields[key].description}\n"
            + yaml.safe_dump({key: value}, sort_keys=False)
            for key, value in cls().model_dump(mode="json").items()
        )
