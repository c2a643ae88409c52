from pathlib import Path

import pytest

from bot.config import Config, Environment
from generator import TijiError


def load(content):
    Path("config.yaml").write_bytes(content)
    return Config.load(Environment())


def test_the_shipped_file_shows_the_defaults():
    assert load((Path(__file__).parents[2] / "config.yaml").read_bytes()) == Config()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_read(encoding):
    assert load("# 设置\r\nqueue: 7\r\n".encode(encoding)).queue == 7


def test_a_key_with_no_value_keeps_its_default():
    assert load(b"allow:\n#  - telegram:1\nlog_level:\nlimits:\n  user:\n") == Config()


def test_levels_and_languages_are_read_as_people_write_them():
    config = load(b"log_level: WARNING\nlanguage: zh-TW")
    assert (config.log_level, config.language) == ("warning", "zh-hant")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"limits: {user: {requests: 0}}", "limits.user.requests"),
        (b"limts: {}", "limts"),
        (b"operators: [123]", "operators.0.*whoami"),
        (b"allow:\n- telegram: 123", "allow.0.*no space"),
        (b"operators: [telegram:-100]", "a chat's id"),
        (b"alow:", "alow"),
        (b"language: fr", "language"),
        (b"log_level: loud", "log_level"),
        (b"queue: [1", "line 1"),
        (b"- 1", "key: value"),
        (b"block: [telegram:1]\nblock: []", "block is given twice"),
    ],
)
def test_errors_name_the_key(content, cause):
    with pytest.raises(TijiError, match=cause):
        load(content)


@pytest.mark.parametrize("content", [b"telegram_token: 123:SECRET", b"token: a: SECRET"])
def test_a_token_put_in_the_file_is_not_echoed(content):
    with pytest.raises(TijiError) as raised:
        load(content)
    assert "SECRET" not in str(raised.value)


def test_a_named_file_must_exist(monkeypatch):
    monkeypatch.setenv("TIJI_CONFIG", "missing.yaml")
    with pytest.raises(TijiError, match=r"missing\.yaml"):
        Config.load(Environment())
