"""`/settings`: a user's defaults, and a group's."""

from collections.abc import Mapping, Sequence
from itertools import batched

from bot.commands.call import AUTO, Call
from bot.messages import Button, Effect, Reply, Span, Style
from bot.options import OPTIONS, SHOWN
from bot.state.profile import Profile, group_owner
from bot.voice import LANGUAGES, Voice, language_of
from generator import InputError

OWN = ("length", "rhyme", "script", "creativity", "language", "model")
GROUP = ("language", "script", "model")
CREATIVITY = ("0.6", "1.0", "1.3")


async def settings(call: Call) -> Reply:
    words = set(call.text.lower().split())
    if words - {"chat", "reset"}:
        raise InputError(t"Give settings as name=value, or “reset”.")
    for_group = "chat" in words or not call.options.keys().isdisjoint({"on", "off"})
    if for_group and not (call.caller.in_group and await call.caller.manages()):
        raise InputError(t"Only a group’s admins can change its settings, in that group.")
    if call.press and not (for_group or await call.pressed_own()):
        raise InputError(t"These are someone else’s settings. Send /settings for your own.")
    if name := call.options.get("model"):
        await call.services.workers.run(
            lambda: call.services.workers.library.writer(name, call.ids)
        )

    sessions, reset = call.services.sessions, "reset" in words
    if for_group:
        await sessions.change(group_owner(call.caller.group), _group_changes(call, reset))
    else:
        changes = dict.fromkeys(OWN * reset, "") | {k: str(v) for k, v in call.options.items()}
        await sessions.change(call.caller.user, changes)
    profile = await Profile.read(sessions, call.caller)
    spoken = language_of(profile.setting("language") or call.caller.language)
    panel = _Panel(call, Voice(spoken or call.say.language), profile)
    return panel.of_group() if for_group else panel.own()


def _switchable(call: Call) -> list[str]:
    return [c.name for c in call.services.commands.values() if c.summary and not c.personal]


def _group_changes(call: Call, reset: bool) -> dict[str, str]:
    names = _switchable(call)
    changes = dict.fromkeys([*GROUP, *(f"off:{name}" for name in names)] * reset, "")
    for option, value in call.options.items():
        if option in GROUP:
            changes[option] = value
        elif option not in ("on", "off"):
            raise InputError(t"{option} is each user’s own setting, not a group’s.")
        else:
            for name in (
                value.lower().replace("/", " ").replace(",", " ").replace("，", " ").split()
            ):
                if name not in names:
                    raise InputError(
                        t"{option} must be one of {', '.join(names)}, not “{name[:SHOWN]}”."
                    )
                changes[f"off:{name}"] = "1" * (option == "off")
    return changes


class _Panel:
    def __init__(self, call: Call, say: Voice, profile: Profile) -> None:
        self.call, self.say, self.profile = call, say, profile

    def own(self) -> Reply:
        say, saved = self.say, self.profile.own
        rows = [self._row(saved, name, "settings") for name in ("length", "rhyme", "script")]
        rows = [rows[0] + rows[1][1:], rows[2], self._row(saved, "creativity", "settings")[1:]]
        rows.append(self._row(saved, "language", "settings"))
        rows.append([self.call.button(say(t"Reset"), "settings reset")])
        if self.call.caller.in_group:
            rows[-1].append(self.call.button(say(t"This group"), "settings chat"))
        lines = [say(t"Your settings:"), *(f"{name}={saved.get(name, AUTO)}" for name in OWN)]
        return self._reply(lines, "/settings length=5", rows)

    def of_group(self) -> Reply:
        say, saved, names = self.say, self.profile.group, _switchable(self.call)
        off = [name for name in names if self.profile.switched_off(name)]
        switches = [
            self.call.button(f"✗ {name}", f"settings on={name}")
            if name in off
            else self.call.button(f"✓ {name}", f"settings off={name}")
            for name in names
        ]
        rows = [self._row(saved, name, "settings chat") for name in ("language", "script")]
        rows += map(list, batched(switches, 4, strict=False))
        lines = [f"{name}={saved.get(name, AUTO)}" for name in GROUP]
        lines = [say(t"This group’s settings:"), *lines, f"off={','.join(off)}"]
        return self._reply(lines, "/settings chat language=ko off=pinyin", rows)

    def _row(self, saved: Mapping[str, str], name: str, command: str) -> list[Button]:
        labels = {AUTO: self.say(t"Auto")}
        if name == "language":
            labels |= LANGUAGES.items()
        elif name == "creativity":
            labels |= zip(CREATIVITY, map(self.say, (t"Careful", t"Usual", t"Bold")), strict=True)
        else:
            choices = OPTIONS[name].choices.items()
            labels |= {value: names.within(self.say.language) or value for value, names in choices}
        chosen = saved.get(name) or {"rhyme": "pingshui", "creativity": "1.0"}.get(name, AUTO)
        return [
            self.call.button("✓ " * (value == chosen) + label, f"{command} {name}={value}")
            for value, label in labels.items()
        ]

    def _reply(self, lines: list[str], example: str, rows: Sequence[Sequence[Button]]) -> Reply:
        spans = [
            Span("\n".join([*lines, "", f"{self.say(t'For example:')} "])),
            Span(example, Style.CODE),
        ]
        return Reply(spans, buttons=rows, effect=Effect.EDIT if self.call.press else Effect.SEND)
