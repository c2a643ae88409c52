"""The chat in a terminal, and `tiji say`."""

import asyncio
import json
import sys
import threading
from collections.abc import AsyncIterator
from dataclasses import replace

from bot.dispatcher import Dispatcher
from bot.messages import Caller, Reply
from bot.parsing import parse

CALLER = Caller(user="terminal:you", chat="terminal:here")


async def answer(dispatcher: Dispatcher, message: str, seed: int | None = None) -> Reply:
    request = parse(message).request
    return await dispatcher.answer(CALLER, replace(request, seed=seed))


def show(reply: Reply, *, as_json: bool = False) -> None:
    if as_json:
        fields = {"text": reply.text, **reply.facts} if reply.ok else {"error": reply.text}
        text = json.dumps({"ok": reply.ok, **fields}, ensure_ascii=False)
    elif sys.stdout.isatty():
        text = "".join(f"\033[1;31m{text}\033[0m" if bold else text for text, bold in reply.spans)
    else:
        text = reply.text
    print(text, flush=True)


async def messages() -> AsyncIterator[str]:
    """Standard input's lines. A daemon thread reads them, so that waiting never delays an exit."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()
    wanted = threading.Semaphore(0)

    def read() -> None:
        # A reader of its own: at exit Python wants the lock that a read of sys.stdin would hold.
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as file:
            while wanted.acquire():
                loop.call_soon_threadsafe(lines.put_nowait, file.readline())

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        if not (line := await lines.get()):
            return
        yield line


async def chat(dispatcher: Dispatcher) -> None:
    print("tiji (题记). Try /tiji 我为秋香 or /help. Ctrl-D leaves.\n> ", end="", flush=True)
    async for message in messages():
        if message.strip():
            show(await answer(dispatcher, message))
        print("\n> ", end="", flush=True)
    print()
