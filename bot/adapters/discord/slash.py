"""The command table as Discord's application commands."""

from collections.abc import Awaitable, Callable
from inspect import Parameter, Signature
from string.templatelib import Template
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str

from bot.commands.call import Command
from bot.messages import Request, Upload
from bot.options import OPTIONS, Option
from bot.suggestions import SUGGESTED
from bot.voice import LANGUAGES, Names, Voice, language_of

type Answer = Callable[[discord.Interaction, Request], Awaitable[None]]
type Suggest = Callable[[discord.Interaction, str, str], Awaitable[list[str]]]

FILE = Option("file", Names("文件", "파일"), t"Poems, lyrics or a chat export")


class Translator(app_commands.Translator):
    """Each string brings its own translations."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        language = language_of(locale.value)
        return string.extras.get(language) if language and language != "en" else None


def command(
    entry: Command, answer: Answer, suggest: Suggest
) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **values: Any) -> None:
        file = values.pop("file", None)
        upload = file and Upload(file.filename, file.size, file.read)
        given = {name: str(value) for name, value in values.items() if value is not None}
        text = given.pop(entry.argument.name, "") if entry.argument else ""
        await answer(interaction, Request(entry.name, text, given, upload=upload))

    fields = [FILE] * entry.takes_file + [*filter(None, [entry.argument])]
    fields += (OPTIONS[name] for name in entry.options)
    # discord.py reads a command's options from its callback's signature.
    callback.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter("interaction", Parameter.POSITIONAL_ONLY), *map(_parameter, fields)]
    )
    app_commands.describe(**{field.name: _said(field.help) for field in fields})(callback)
    app_commands.rename(**{field.name: _named(field.name, field.names) for field in fields})(
        callback
    )
    app_commands.choices(**{f.name: _choices(f) for f in fields if f.choices})(callback)
    assert entry.names
    assert entry.summary
    slash: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=_named(entry.name, entry.names), description=_said(entry.summary), callback=callback
    )
    for name in SUGGESTED.intersection(entry.options):
        slash.autocomplete(name)(_completer(name, suggest))
    return slash


def message_menu(answer: Answer) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        await answer(interaction, Request("tiji", quoted=message.content))

    return app_commands.ContextMenu(name=_said(t"Make an acrostic"), callback=callback)


def _completer(name: str, suggest: Suggest) -> Any:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=word, value=word) for word in await suggest(interaction, name, typed)]

    return complete


def _parameter(option: Option) -> Parameter:
    kind: Any = discord.Attachment if option is FILE else option.kind
    if option.bounds:
        kind = app_commands.Range[kind, *option.bounds]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=kind)


def _choices(option: Option) -> list[Choice[Any]]:
    return [
        Choice[Any](name=_named(value, names), value=option.kind(value))
        for value, names in option.choices.items()
    ]


def _said(message: Template) -> locale_str:
    said: dict[str, str] = {language: Voice(language)(message) for language in LANGUAGES}
    return locale_str(said["en"], **said)


def _named(name: str, names: Names) -> locale_str:
    return locale_str(name, **{str(language): names.within(language) for language in LANGUAGES})
