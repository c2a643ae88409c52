"""`/help`, `/whoami` and `/forget`."""

from bot.commands.call import Call
from bot.messages import Reply, Span, Style
from bot.options import OPTIONS

EXAMPLES = (
    ("/tiji 바나나", t"Hangul gives an N행시, and Latin letters English verse"),
    ("/tiji topic=春雨 length=5", t"A whole poem on a topic"),
)


async def show_help(call: Call) -> Reply:
    say, spans = call.say, [Span(call.say(t"tiji (题记) writes verse. Copy an example:") + "\n")]
    commands = [c for c in call.services.commands.values() if not call.profile.switched_off(c.name)]
    group_trains = call.services.config.training.group_admins and call.caller.in_group
    admin = call.by_operator or (group_trains and await call.caller.manages())
    entries = [
        (c.example, c.summary) for c in commands if c.summary and (admin or not c.for_admins)
    ]
    if not call.profile.switched_off("tiji"):
        entries[1:1] = EXAMPLES
    for example, summary in entries:
        spans += [Span("\n"), Span(say.example(example), Style.CODE), Span(f"\n{say(summary)}\n")]
    lines = ["", say(t"Options go anywhere in a message:")]
    for name in dict.fromkeys(n for c in commands if not c.personal for n in c.options):
        option = OPTIONS[name]
        also = option.names.within(say.language)
        usage = f"{name}={'|'.join(option.choices) or '…'}" + f" ({also})" * bool(also)
        lines.append(f"{usage}  {say(option.help)}")
    return Reply([*spans, Span("\n".join(lines))])


async def whoami(call: Call) -> Reply:
    caller = call.caller
    ids = [(t"You:", caller.user), (t"This chat:", caller.chat), (t"This server:", caller.server)]
    rows = [
        (Span(f"{call.say(what)} "), Span(id_, Style.CODE), Span("\n")) for what, id_ in ids if id_
    ]
    return Reply([span for row in rows for span in row][:-1])


async def forget(call: Call) -> Reply:
    await call.services.sessions.forget(call.caller.user)
    return Reply.of(call.say(t"I have erased your settings and your past requests."))
