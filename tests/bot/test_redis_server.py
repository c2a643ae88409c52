import stat

import pytest
from redis import ConnectionError, Redis

from bot.state.link import connect
from broker.server import private_server
from generator import TijiError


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


@pytest.mark.parametrize("url", ["localhost", "unix://:hunter2@{}/none.sock"])
async def test_a_bad_url_is_a_clear_error(url, tmp_path):
    with pytest.raises(TijiError, match="REDIS_URL") as raised:
        async with connect(url.format(tmp_path)):
            pass
    assert "hunter2" not in str(raised.value)
