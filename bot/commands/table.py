"""Every command, once. The menus, the slash commands and /help all come from here."""

from bot.commands import account, check, verse
from bot.commands.call import Argument, Command

_WRITING = ("rhyme", "script", "creativity", "model", "seed")
_POEM = ("length", "lines", "topic", "start", "hide", *_WRITING)

COMMANDS = {
    command.name: command
    for command in (
        Command(
            name="tiji",
            summary=t"Hide a phrase in a poem; alone, write an epigraph",
            run=verse.tiji,
            example="/tiji 我为秋香",
            argument=Argument("phrase", t"A name or greeting to hide"),
            options=_POEM,
        ),
        Command(
            name="couplet",
            summary=t"Match one line of a couplet",
            run=verse.couplet,
            example="/couplet 春风吹绿柳",
            argument=Argument("line", t"The line to match"),
            options=("topic", *_WRITING),
        ),
        Command(
            name="check",
            summary=t"Check the tones and rhyme of your own poem",
            run=check.check_poem,
            example="/check 白日依山尽，黄河入海流。欲穷千里目，更上一层楼。",
            argument=Argument("poem", t"The poem, on one line or several"),
            options=("rhyme",),
        ),
        Command(
            name="again",
            summary=t"Another take on your last request",
            run=verse.again,
            example="/again",
            options=_POEM,
        ),
        Command(
            name="settings",
            summary=t"Show or change your defaults",
            run=account.settings,
            example="/settings length=5",
            argument=Argument("action", t"“reset” clears them all"),
            options=account.SAVED,
        ),
        Command(
            name="help", summary=t"Commands and examples", run=account.show_help, example="/help"
        ),
        Command(name="start", summary=t"Get started", run=account.show_help, example="/start"),
    )
}
