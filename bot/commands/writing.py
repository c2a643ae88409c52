"""The commands that write something new."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.commands import present, takes
from bot.commands.call import Call
from bot.messages import Reply, Span
from generator import InputError, Poem, Poet, Writer
from generator.chinese.script import traditional
from generator.scripts import nearest_model
from generator.writers import AnyWriter

type Wishes = dict[str, Any]

ONLY_CHINESE = ("length", "lines", "start", "hide", "rhyme", "script")


async def tiji(call: Call) -> Reply:
    def write(writer: AnyWriter, wishes: Wishes) -> Poem:
        if isinstance(writer, Writer):
            if name := next((name for name in ONLY_CHINESE if name in call.options), None):
                raise InputError(t"{name} is only for Chinese poems.")
            wishes = {name: value for name, value in wishes.items() if name not in ONLY_CHINESE}
            return writer.acrostic(call.text, keep=call.keep, **wishes)
        writer = _poet(writer)
        if "start" in wishes and "length" not in call.options:
            wishes.pop("length", None)  # the user's own line outranks a saved length
        elif (
            call.offer and call.offer % 2 and wishes.keys().isdisjoint({"length", "start", "hide"})
        ):
            wishes["length"] = 5
        if call.text:
            return writer.acrostic(call.text, keep=call.keep, **_in_script(call, wishes))
        return writer.poem(keep=call.keep, **_in_script(call, wishes))

    return await _written(call, nearest_model(call.text), write)


async def couplet(call: Call) -> Reply:
    def write(writer: AnyWriter, wishes: Wishes) -> Poem:
        return _poet(writer).couplet(call.text, **_in_script(call, wishes))

    return await _written(call, "tiji", write)


async def carry_on(call: Call) -> Reply:
    """/write, and the commands that are named after their models."""
    likeliest: list[tuple[str, float]] = []

    def write(writer: AnyWriter, wishes: Wishes) -> Poem:
        if call.command.name == "pinyin" and call.text and isinstance(writer, Writer):
            likeliest.extend(writer.likeliest(call.text))
        return writer.write(call.text, after=call.after, **wishes)

    name = call.command.name
    reply = await _written(call, nearest_model(call.text) if name == "write" else name, write)
    if not likeliest:
        return reply
    shown = (f"{token.replace(' ', '␣').replace('\n', '↵')} {p:.1%}" for token, p in likeliest)
    spans = [Span(f"{call.text} → {' · '.join(shown)}\n\n"), *reply.spans]
    return replace(reply, spans=spans, facts={**reply.facts, "next": dict(likeliest)})


async def _written(
    call: Call, usual_model: str, write: Callable[[AnyWriter, Wishes], Poem]
) -> Reply:
    wishes = call.wishes | {"unlike": call.unlike, "avoid": call.services.avoid}
    wishes.pop("model", None)
    poem = await call.services.workers.run(lambda: write(_writer(call, usual_model), wishes))
    lines = poem.text.split("\n")
    call.screen(poem.text, "".join(lines[line][at] for line, at in poem.hidden))
    return present.reply(call, poem, await takes.keep(call, poem) if call.offer is None else None)


def _writer(call: Call, usual: str) -> AnyWriter:
    """A saved model stands in for the usual one only if they write the same language."""
    library = call.services.workers.library
    if "model" in call.options:
        return library.writer(call.options["model"], call.ids)
    writer = library.writer(usual)
    if name := call.profile.setting("model"):
        with suppress(InputError):  # it may have been removed since
            if (saved := library.writer(name, call.ids)).model.language == writer.model.language:
                return saved
    return writer


def _poet(writer: AnyWriter) -> Poet:
    if not isinstance(writer, Poet):
        raise InputError(t"The model {writer.model.label} does not write that form.")
    return writer


def _in_script(call: Call, wishes: Wishes) -> Wishes:
    """Words that are the same in both scripts get the script of the user's language."""
    typed = call.text + wishes.get("topic", "") + wishes.get("start", "")
    if call.say.language == "zh-hant" and traditional(typed) == typed:
        return {"script": "traditional"} | wishes
    return wishes
