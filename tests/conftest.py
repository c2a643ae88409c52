import os

import pytest
from hypothesis import HealthCheck, settings

from bot.config import Config, Environment
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state import link as links
from bot.state.limits import Limiter
from bot.state.redis_sessions import RedisSessions
from bot.state.trainers import Trainers
from bot.workers import Workers
from broker.server import private_server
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

for name in Environment.model_fields:
    os.environ.pop(name.upper(), None)
os.environ |= {"TIJI_HEALTH_ADDRESS": "127.0.0.1:0", "LC_ALL": "C.UTF-8"}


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
async def link(redis_url, monkeypatch):
    monkeypatch.setattr(links, "TIMEOUT", 30)  # a stall of the test machine is not an outage
    link = links.Link(redis_url)
    async with link.redis:
        await link.redis.flushall()
        yield link


@pytest.fixture
def redis(link):
    return link.redis


@pytest.fixture
def make_dispatcher(link, library):
    def make(user=1000, chat=1000, queue=256, library=library, **more):
        config = Config(limits={"user": {"requests": user}, "chat": {"requests": chat}}, **more)
        limiter, workers = Limiter(link, config.limits), Workers(library, 2, queue)
        return Dispatcher(config, workers, RedisSessions(link), limiter, Trainers(link))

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
