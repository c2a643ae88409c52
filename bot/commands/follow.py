"""The commands that follow from an earlier reply, typed or pressed."""

from dataclasses import replace
from typing import Any

from bot.commands import present, takes
from bot.commands.call import Call
from bot.commands.takes import Take
from bot.messages import Effect, Reply
from bot.state.sessions import StorageError
from generator import InputError
from generator.chinese.shape import MAX_LINES

REMEMBERED = 2000  # characters of earlier text that /more steers clear of repeating


async def again(call: Call) -> Reply:
    take, changes = await takes.find(call), dict(call.options)
    if (line := changes.pop("line", None)) is None:
        repeated = replace(_repeated(call, take, take.command, changes), unlike=take.poem.lines)
    else:
        repeated = _rewriting(call, take, line, changes)
    reply = await repeated.run()
    return replace(reply, effect=Effect.EDIT) if reply.ok and await call.pressed_own() else reply


async def more(call: Call) -> Reply:
    take = await takes.find(call)
    poem, changes = take.poem, dict(call.options)
    if take.rewritable and poem.label:  # a Chinese poem grows, in its own metre and rhyme
        if len(poem.lines) == MAX_LINES:
            raise InputError(t"A poem holds at most {MAX_LINES} lines.")
        lines = min(len(poem.lines) + min(len(poem.lines), 4), MAX_LINES)
        changes |= {"start": " ".join(poem.lines), "lines": lines, "length": len(poem.lines[0])}
        return await _repeated(call, take, take.command, changes).run()
    verse = poem.text if poem.form == "text" else "\n".join(poem.lines)
    if poem.form == "couplet":  # without its marks, the sequel would open with one
        verse = "，".join(poem.lines) + "。"
    changes["model"] = poem.model.partition("@")[0]
    command = take.command if poem.form == "text" else "write"
    after = f"{take.after}\n{verse}"[-REMEMBERED:]
    return await replace(_repeated(call, take, command, changes), text="", after=after).run()


async def card(call: Call) -> Reply:
    if call.text or call.options.keys() - {"seed"}:  # written first, so it is the last take
        call = replace(call, press=None)
        written = await replace(call, command=call.services.commands["tiji"]).run()
        if not written.ok:
            return written
    poem = (await takes.find(call)).poem

    def draw() -> bytes:
        from bot import cards  # Pillow is slow to import

        return cards.draw(poem)

    return replace(present.reply(call, poem, None), image=await call.services.workers.run(draw))


async def pick(call: Call) -> Reply:
    """Swaps the buttons for a page of lines, or back. Others get a copy of the poem to work on."""
    take, own = await takes.find(call), await call.pressed_own()
    if not own:
        if not (copy := await takes.keep(_repeated(call, take, take.command, {}), take.poem)):
            raise StorageError
        take = copy
    reply = present.reply(call, take.poem, take)
    if call.text != "back":
        reply = replace(reply, buttons=present.picker(call, take, int(call.text == "1")))
    return replace(reply, effect=Effect.EDIT if own else Effect.SEND)


async def delete(call: Call) -> Reply:
    if await call.caller.manages() or (await call.pressed_own() and await _is_theirs(call)):
        return Reply.of(call.say(t"Deleted."), effect=Effect.DELETE)
    raise InputError(t"Only the one who asked for this, or an admin, can delete it.")


async def _is_theirs(call: Call) -> bool:
    return not call.caller.in_group or (await takes.find(call)).owner == call.caller.user


def _repeated(call: Call, take: Take, name: str, changes: dict[str, Any]) -> Call:
    command = call.services.commands[name]
    if strange := next((option for option in changes if option not in command.options), None):
        raise InputError(t"{strange} does not apply to your last request, /{take.command}.")
    replaced = {"seed", *(("words", "k") if changes.keys() & {"words", "k"} else ())}
    kept = {k: v for k, v in take.options.items() if k in command.options and k not in replaced}
    return replace(call, command=command, text=take.text, options=kept | changes, after=take.after)


def _rewriting(call: Call, take: Take, line: int, changes: dict[str, Any]) -> Call:
    keep = dict(enumerate(take.rewritable))
    if not keep:
        raise InputError(t"Only a poem’s lines can be rewritten one at a time.")
    if not (old := keep.pop(line - 1, None)):
        raise InputError(t"That poem has only {len(keep)} lines.")
    if take.poem.label:
        changes |= {"length": len(old), "lines": len(keep) + 1}
    repeated = _repeated(call, take, take.command, changes)
    # The kept lines hold the rest of the user's opening words.
    options = {name: value for name, value in repeated.options.items() if name != "start"}
    return replace(repeated, options=options, keep=keep, unlike=[old])
