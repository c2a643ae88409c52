import asyncio
import signal
import stat
import subprocess
from contextlib import asynccontextmanager

import pytest
from redis import ConnectionError, Redis

from bot.config import Environment
from bot.logs import Redacting
from bot.state.link import connect
from bot.state.redis_sessions import RedisSessions
from bot.state.sessions import StorageError
from broker.server import private_server
from generator import TijiError
from tests.support.processes import free_address, redis_server
from tests.support.waiting import until


def client(socket):
    return Redis.from_url(f"unix://{socket}")


def test_the_private_server_is_shared_private_and_durable(tmp_path):
    folder = tmp_path / ("很长的 路径" * 15)
    with private_server(folder) as socket:
        with private_server(folder) as second:
            assert second == socket
        with client(socket) as redis:
            redis.set("kept", "yes")
            assert redis.config_get("port") == {"port": "0"}
        assert {stat.S_IMODE(path.stat().st_mode) for path in (folder, socket.parent)} == {0o700}
    with pytest.raises(ConnectionError):
        client(socket).ping()
    with private_server(folder) as socket, client(socket) as redis:
        assert redis.get("kept") == b"yes"


def test_a_server_that_lost_its_socket_is_replaced(tmp_path):
    with private_server(tmp_path / "redis") as socket:
        with client(socket) as redis:
            redis.set("kept", "yes")
        socket.unlink()
        with private_server(tmp_path / "redis") as second, client(second) as redis:
            assert redis.get("kept") == b"yes"


def test_no_program_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(TijiError, match="redis-server"), private_server(tmp_path):
        pass


@pytest.mark.parametrize(
    "url", ["localhost", "unix://:hunter2@{}/none.sock", "unix://{}/none.sock?pasword=hunter2"]
)
async def test_a_bad_url_is_a_clear_error(url, tmp_path):
    with pytest.raises(TijiError, match="REDIS_URL") as raised:
        async with connect(url.format(tmp_path)):
            pass
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    "url", ["redis://:p%40ss-1@host", "rediss://me:p@ss-1@host", "unix:///s?db=1&password=p%40ss-1"]
)
def test_a_password_is_hidden_wherever_the_url_has_it(url):
    assert "ss-1" not in Redacting(Environment(redis_url=url)).hide(f"{url} AUTH p@ss-1")


@asynccontextmanager
async def watched(url):
    """A link, and a list that grows with each probe of it."""
    async with connect(url) as link:
        probes = []

        async def probe():
            probes.append(link.up)
            await link.redis.ping()

        watching = asyncio.create_task(link.watch(probe))
        yield link, probes
        watching.cancel()


async def test_a_full_redis_is_down_until_it_takes_writes_again(tmp_path):
    url = f"unix://{tmp_path}/r.sock"
    async with redis_server(url, "--unixsocket", "r.sock"), watched(url) as (link, probes):
        await link.redis.config_set("maxmemory", 1)
        with pytest.raises(StorageError):
            await RedisSessions(link).change("ann", {"length": "5"})
        probes.clear()
        await until(lambda: len(probes) >= 3)
        assert not any(probes)
        await link.redis.config_set("maxmemory", 0)
        await until(lambda: link.up)


async def test_a_link_over_tls_comes_back_after_a_freeze():
    """Closing a TLS connection waits for the server, so that times out too."""
    certify = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run(certify.split(), capture_output=True, check=True)
    address = free_address()
    url = f"rediss://{address}?ssl_ca_certs=cert&ssl_check_hostname=false"
    tls = f"--tls-port {address.split(':')[1]} --tls-cert-file cert --tls-key-file key"
    async with (
        redis_server(url, *tls.split(), "--tls-auth-clients", "no") as server,
        watched(url) as (link, probes),
    ):
        await asyncio.gather(*(link.redis.ping() for _ in range(4)))
        server.send_signal(signal.SIGSTOP)
        try:
            await until(lambda: False in probes, 20)
        finally:
            server.send_signal(signal.SIGCONT)
        await until(lambda: link.up)
