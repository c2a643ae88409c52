"""The Redis server: the operator's server, or else a private one."""

import fcntl
import os
import shutil
import signal
import stat
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import redis
from filelock import FileLock

from generator.errors import TijiError
from generator.home import home

TIMEOUT = 2
START_SECONDS = 60  # a long append-only file takes a while to replay


@contextmanager
def address(url: str | None) -> Iterator[str]:
    """`url`, or else that of the private server."""
    if url:
        try:  # redis-py meets a misspelt option only when it makes a connection
            redis.ConnectionPool.from_url(url).make_connection()
        except (TypeError, ValueError) as error:
            raise unusable(error) from None
        yield url
    else:
        with private_server(home() / "redis") as socket:
            yield f"unix://{socket}"


def unusable(error: Exception) -> TijiError:
    return TijiError(f"Cannot use Redis (is REDIS_URL right?): {error}")


@contextmanager
def private_server(folder: Path) -> Iterator[Path]:
    """Yields the socket. The first process in starts the server and the last one out stops it."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    door, link = FileLock(folder / "door.lock"), folder / "socket"
    with (folder / "users.lock").open("w") as users:
        with door:
            if not (link.is_symlink() and _answers(link.readlink())):
                _stop(folder)  # one left by a killed process may have lost its socket
                _start(folder)
            fcntl.flock(users, fcntl.LOCK_SH)
        try:
            yield link.readlink()
        finally:
            with door:
                if _take(users):
                    _stop(folder)
                    with suppress(OSError):
                        link.readlink().unlink(missing_ok=True)
                        link.readlink().parent.rmdir()
                    link.unlink(missing_ok=True)


def revive(folder: Path) -> None:
    """Starts the private server again, at the same address, if it has died."""
    with FileLock(folder / "door.lock"):
        if not _running(folder):
            _start(folder)


def _take(file: IO[str]) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _answers(socket: Path) -> bool:
    client = redis.Redis.from_url(f"unix://{socket}", socket_timeout=TIMEOUT)
    with client, suppress(redis.RedisError):
        return bool(client.ping())
    return False


def find_program() -> str:
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    raise TijiError("Install redis-server or valkey-server, or set REDIS_URL.")


def _start(folder: Path) -> None:
    program = find_program()
    socket = _socket(folder / "socket")
    settings = ["--port", "0", "--unixsocket", str(socket), "--unixsocketperm", "600"]
    settings += ["--appendonly", "yes", "--save", "", "--daemonize", "yes"]
    settings += ["--pidfile", "redis.pid", "--logfile", "redis.log"]
    with (folder / "server.lock").open("w") as alive:  # held for as long as the server lives
        fcntl.flock(alive, fcntl.LOCK_EX)
        subprocess.run([program, *settings], cwd=folder, pass_fds=[alive.fileno()], check=False)
    deadline = time.monotonic() + START_SECONDS
    while not _answers(socket):
        if not _running(folder) or time.monotonic() > deadline:
            _stop(folder)
            raise TijiError(f"The private Redis did not start. See {folder / 'redis.log'}.")
        time.sleep(0.02)


def _socket(link: Path) -> Path:
    """A socket's path holds about 100 bytes, and TIJI_HOME or TMPDIR may be longer."""
    with suppress(OSError):
        found = link.readlink().parent.lstat()
        if (found.st_uid, found.st_mode) == (os.getuid(), stat.S_IFDIR | 0o700):
            return link.readlink()
    link.unlink(missing_ok=True)
    link.symlink_to(Path(tempfile.mkdtemp(prefix="tiji-", dir="/tmp"), "redis.sock"))
    return link.readlink()


def _running(folder: Path) -> bool:
    with (folder / "server.lock").open("w") as alive:
        return not _take(alive)


def _stop(folder: Path) -> None:
    if _running(folder):
        with suppress(FileNotFoundError, ProcessLookupError):
            os.kill(int((folder / "redis.pid").read_text()), signal.SIGTERM)
    deadline = time.monotonic() + START_SECONDS
    while _running(folder):
        if time.monotonic() > deadline:
            raise TijiError(f"The private Redis will not stop. Its id is in {folder}/redis.pid.")
        time.sleep(0.02)
