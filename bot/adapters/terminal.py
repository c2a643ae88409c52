"""The chat in a terminal, and `tiji say`."""

import asyncio
import hashlib
import json
import os
import re
import sys
import threading
from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path

from bot import pairs
from bot.adapters.following import follow
from bot.dispatcher import Dispatcher
from bot.messages import Caller, Reply, Request, Span, Style, Upload
from bot.parsing import parse
from bot.voice import Voice, language_of
from generator.home import home

LOCALE = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
CALLER = Caller(user="terminal:you", chat="terminal:here", language=LOCALE)
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


async def answer(dispatcher: Dispatcher, message: str, seed: int | None = None) -> Reply:
    """A picture is saved to a file, and the reply names it."""
    request = parse(message).request
    request = replace(
        request, seed=seed, upload=_upload(request) if dispatcher.services.trainers else None
    )
    reply = await dispatcher.answer(CALLER, request)
    if not reply.image:
        return reply
    path = home() / "cards" / f"{hashlib.sha256(reply.image).hexdigest()[:12]}.jpg"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(reply.image)
    except OSError as error:
        return Reply.of(str(error), ok=False)
    spans = [*reply.spans, Span(f"\n\n{path}")]
    return replace(reply, spans=spans, facts={**reply.facts, "image": str(path)})


def _upload(request: Request) -> Upload | None:
    """In the terminal, /train takes a path."""
    path = Path(pairs.extract(request.text, ())[0].strip("'\""))
    if request.command != "train" or not path.is_file():
        return None
    return Upload(path.name, path.stat().st_size, lambda: asyncio.to_thread(path.read_bytes))


def show(reply: Reply, *, as_json: bool = False) -> None:
    if as_json:
        fields = {"text": reply.text, **reply.facts} if reply.ok else {"error": reply.text}
        _write(json.dumps({"ok": reply.ok, **fields}, ensure_ascii=False) + "\n")
    else:
        _write("".join(map(_shown, reply.spans)) + "\n")


def _write(text: str) -> None:
    """In UTF-8, as input is read, whatever the locale."""
    sys.stdout.buffer.write(text.encode())
    sys.stdout.flush()


def _shown(span: Span) -> str:
    text = CONTROLS.sub("", span.text)
    return f"\033[1;31m{text}\033[0m" if span.style is Style.BOLD and sys.stdout.isatty() else text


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
    say = Voice(language_of(LOCALE) or dispatcher.config.language)
    _write(say(t"tiji (题记). Try /tiji 我为秋香 or /help. Ctrl-D leaves.") + "\n> ")
    async for message in messages():
        if message.strip():
            reply = await answer(dispatcher, message)
            show(reply)
            if "job" in reply.facts:
                follow(reply.facts["job"], reply, lambda sequel: asyncio.to_thread(show, sequel))
        _write("\n> ")
    _write("\n")
