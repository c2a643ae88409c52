"""The installed commands, as separate processes."""

import asyncio
import os
import socket
import subprocess
from contextlib import asynccontextmanager, suppress

import aiohttp
from redis.asyncio import ConnectionError, Redis

from broker.server import find_program
from tests.support.telegram_api import TOKEN
from tests.support.tiny import BIN
from tests.support.waiting import until


def tiji(*arguments, typed="", **environment):
    options = {"capture_output": True, "text": True, "timeout": 120, "check": False}
    return subprocess.run(
        [BIN / "tiji", *arguments], input=typed, env=os.environ | environment, **options
    )


@asynccontextmanager
async def running(program, *arguments, **environment):
    process = await asyncio.create_subprocess_exec(
        BIN / program, *arguments, env=os.environ | environment, stderr=subprocess.PIPE
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()


def running_bot(api, token=TOKEN, **environment):
    return running("tiji", "run", TELEGRAM_TOKEN=token, TELEGRAM_API_URL=api.url, **environment)


@asynccontextmanager
async def redis_server(url, *settings):
    """An operator's own server, with its files in the working folder, once it answers at `url`."""

    async def answers():
        with suppress(ConnectionError):
            async with Redis.from_url(url) as redis:
                return await redis.ping()

    alone = ("--port", "0", "--bind", "127.0.0.1", "--logfile", "redis.log")
    async with running(find_program(), *alone, *settings) as process:
        await until(answers)
        yield process


async def logged(process, words):
    """The log so far, once it holds `words`."""
    async with asyncio.timeout(90):
        return (await process.stderr.readuntil(words.encode())).decode()


async def get(address, path):
    try:
        async with aiohttp.request("GET", f"http://{address}{path}") as response:
            return await response.text()
    except aiohttp.ClientConnectionError:
        return ""


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"
