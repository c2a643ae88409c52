"""The installed commands, as separate processes."""

import asyncio
import os
import socket
import subprocess
from contextlib import asynccontextmanager

from tests.support.telegram_api import TOKEN
from tests.support.tiny import BIN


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


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"
