"""`/settings` and `/help`."""

from bot.commands.call import Call
from bot.messages import Reply
from bot.options import OPTIONS
from generator import InputError

SAVED = tuple(name for name, option in OPTIONS.items() if option.saved)


async def settings(call: Call) -> Reply:
    if call.text.lower() not in ("", "reset"):
        raise InputError(t"Give settings as name=value, or “reset”.")
    if "model" in call.options:
        await call.workers.write(call.options["model"], lambda _: None)
    changes = dict.fromkeys(SAVED if call.text else (), "")
    changes |= {name: str(value) for name, value in call.options.items()}
    await call.sessions.change(call.caller.user, changes)
    saved = await call.sessions.settings(call.caller.user)
    lines = [f"{name}={saved[name]}" if name in saved else f"{name}: default" for name in SAVED]
    return Reply.of(
        "Your settings:", *lines, "", "/settings length=5 changes one; /settings reset clears all."
    )


async def show_help(call: Call) -> Reply:
    listed = [command for command in call.commands.values() if command.name != "start"]
    commands = [f"{command.example}\n    {command.summary.strings[0]}" for command in listed]
    options = [
        f"{o.name}={'|'.join(o.choices) or '…'}  {o.help.strings[0]}" for o in OPTIONS.values()
    ]
    return Reply.of("tiji (题记) writes verse.", "", *commands, "", "Options:", *options)
