"""`/tiji`, `/couplet` and `/again`."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.commands.call import Call
from bot.messages import Reply, Span
from generator import InputError, Poem, Poet


async def tiji(call: Call) -> Reply:
    wishes = call.wishes
    if "start" in wishes and "length" not in call.options:
        wishes.pop("length", None)  # the user's own line outranks a saved length
    if call.text:
        return await _written(call, wishes, lambda poet: poet.acrostic(call.text, **wishes))
    return await _written(call, wishes, lambda poet: poet.poem(**wishes))


async def couplet(call: Call) -> Reply:
    wishes = call.wishes
    return await _written(call, wishes, lambda poet: poet.couplet(call.text, **wishes))


async def again(call: Call) -> Reply:
    if not (last := await call.last()):
        raise InputError(t"You have asked for nothing in this chat yet.")
    command = call.commands[last.command]
    options = {name: value for name, value in last.options.items() if name != "seed"}
    options |= {name: value for name, value in call.options.items() if name in command.options}
    return await command.run(
        replace(call, command=command, text=last.text, options=options, unlike=last.lines)
    )


async def _written(call: Call, wishes: dict[str, Any], write: Callable[[Poet], Poem]) -> Reply:
    wishes["unlike"] = call.unlike
    poem = await call.workers.write(wishes.pop("model", "tiji"), write)
    await call.keep(poem.lines)
    facts = {name: getattr(poem, name) for name in ("lines", "form", "model", "seed", "candidates")}
    return Reply([*_verse(poem), Span("\n".join(["", "", poem.label, *_notes(poem)]))], facts=facts)


def _verse(poem: Poem) -> list[Span]:
    hidden, spans = dict(poem.hidden), []
    for number, line in enumerate(poem.punctuated):
        start = "\n" * bool(number)
        if (at := hidden.get(number)) is None:
            spans.append(Span(start + line))
        else:
            spans += [Span(start + line[:at]), Span(line[at], bold=True), Span(line[at + 1 :])]
    return spans


def _notes(poem: Poem) -> list[str]:
    notes = []
    if poem.obstacle:
        notes.append(f"No regulated poem has room for “{poem.obstacle}” there.")
    if poem.unknown:
        notes.append(f"Not in the rhyme book, so taken as either tone: {poem.unknown}")
    if poem.answer == 0:
        notes.append("Your line ends on a level tone, so it is the lower line; I wrote the upper.")
    return notes
