import os
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, settings
from redis.asyncio import Redis

from bot.config import Limits, Rate
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state.limits import Limiter
from bot.state.server import private_server
from bot.state.sessions import RedisSessions
from bot.workers import Workers
from generator import Poet
from generator.store import Store
from tests.support import tiny

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=40,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

for name in ("TELEGRAM_TOKEN", "DISCORD_TOKEN", "REDIS_URL", "TELEGRAM_API_URL", "TIJI_CONFIG"):
    os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TIJI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """The bundled models."""
    return Library(Store(tmp_path_factory.mktemp("models")))


@pytest.fixture(scope="session")
def poet(library) -> Poet:
    return library.writer("tiji")


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with private_server(tmp_path_factory.mktemp("redis")) as socket:
        yield f"unix://{socket}"


@pytest.fixture
async def redis(redis_url):
    async with Redis.from_url(redis_url, decode_responses=True) as client:
        await client.flushall()
        yield client


@pytest.fixture
def make_dispatcher(redis, library):
    def make(user=1000, chat=1000, queue=256):
        limits = Limits(user=Rate(requests=user), chat=Rate(requests=chat))
        sessions = RedisSessions(redis, timedelta(days=1))
        return Dispatcher(Workers(library, 2, queue), sessions, Limiter(redis, limits))

    return make


@pytest.fixture
def dispatcher(make_dispatcher):
    return make_dispatcher()


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory):
    """The folder of a tiny Chinese model, trained and exported for real."""
    folder = tmp_path_factory.mktemp("tiny")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TIJI_HOME", str(folder))
        tiny.train("tiny", folder)
        tiny.cli("publish", "tiny")
    return folder / "models" / "tiny" / "v1"
