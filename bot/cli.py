"""`tiji`."""

import asyncio
import os
from typing import Annotated

import typer

from bot import logs, service
from bot.adapters import terminal
from bot.config import Config, Environment
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state.sessions import LocalSessions
from bot.workers import Workers
from generator.console import run_app
from generator.store import Store

app = typer.Typer(
    help="A chat bot that writes verse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


@app.command()
def run() -> None:
    """Serve every platform that has a token. With none, chat in the terminal."""
    environment = Environment()
    config = Config.load(environment)
    logs.start(config.log_level, environment)
    asyncio.run(service.serve(config, environment))


@app.command()
def say(
    message: Annotated[list[str], typer.Argument(help="A chat message, or - for one a line.")],
    seed: Annotated[int | None, typer.Option(help="The same number gives the same reply.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a reply.")] = False,
) -> None:
    """Answer a chat message and exit. Needs no Redis."""
    logs.start("warning", Environment())
    dispatcher = Dispatcher(Workers(Library(Store()), threads=1, queue=0), LocalSessions())

    async def answer_each() -> None:
        async for line in terminal.messages():
            terminal.show(await terminal.answer(dispatcher, line, seed), as_json=as_json)

    if message == ["-"]:
        asyncio.run(answer_each())
        return
    text = os.fsencode(" ".join(message)).decode(errors="replace")
    reply = asyncio.run(terminal.answer(dispatcher, text, seed))
    terminal.show(reply, as_json=as_json)
    raise typer.Exit(0 if reply.ok else 1)


def main() -> None:
    run_app(app)
