"""`tiji`."""

import asyncio
import os
from pathlib import Path
from typing import Annotated

import typer

from bot import logs
from bot.adapters import terminal
from bot.config import Config, Environment
from bot.dispatcher import Dispatcher
from bot.library import Library
from bot.state.sessions import LocalSessions
from bot.workers import Workers
from generator import TijiError
from generator.console import run_app
from generator.home import home
from generator.store import Store

app = typer.Typer(
    help="A chat bot that writes verse.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

# Commands import what they need when they run, so that `say` starts without Redis's client.


@app.command()
def run() -> None:
    """Serve every platform that has a token. With none, chat in the terminal."""
    from bot import service

    environment = Environment.load()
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
    environment = Environment.load()
    logs.start("warning", environment)
    workers = Workers(Library(Store()), threads=1, queue=0)
    dispatcher = Dispatcher(Config.load(environment), workers, LocalSessions())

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


@app.command()
def init() -> None:
    """Write a commented config.yaml: at TIJI_CONFIG, or else in the data folder."""
    path = Config.path(Environment.load()) or home() / "config.yaml"
    if path.exists():
        raise TijiError(f"{path} exists already, and is left as it is.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(Config.commented(), "utf-8")
    print(f"Wrote {path}")


@app.command()
def doctor() -> None:
    """Check the config, models, fonts, Redis and tokens."""
    from bot import doctor

    environment = Environment.load()
    logs.start("error", environment)
    raise typer.Exit(0 if asyncio.run(doctor.examine(environment)) else 1)


@app.command()
def backup(file: Path) -> None:
    """Save settings, published models and the config in a tar file. The bot may be running."""
    from bot import backup

    print(asyncio.run(backup.save(file, Environment.load())))


@app.command()
def restore(file: Path) -> None:
    """Bring back what a backup holds."""
    from bot import backup

    print(asyncio.run(backup.restore(file, Environment.load())))


def main() -> None:
    run_app(app)
