"""Writing as a reply: the text with its heads in bold, notes on it, and buttons."""

from itertools import batched

from bot.commands.call import Call
from bot.commands.takes import Take
from bot.messages import Button, Reply, Span, Style
from generator import Poem

FACTS = ("lines", "form", "model", "seed", "candidates")
PICKER_PAGE = 20


def reply(call: Call, poem: Poem, take: Take | None) -> Reply:
    notes = "\n".join(filter(None, [poem.label, *_notes(call, poem)]))
    return Reply(
        [*_verse(poem), Span(f"\n\n{notes}" * bool(notes))],
        facts={name: getattr(poem, name) for name in FACTS},
        buttons=_buttons(call, take) if take else (),
    )


def picker(call: Call, take: Take, page: int) -> list[list[Button]]:
    """A button for each line, a page at a time."""
    lines = list(enumerate(take.rewritable, 1))
    keys = [
        (f"{number} {line[0]}", f"again line={number}")
        for number, line in lines[page * PICKER_PAGE :][:PICKER_PAGE]
    ]
    turn = [("…", f"pick {1 - page}")] * (len(lines) > PICKER_PAGE)
    rows = [
        *batched(keys, 4 if len(keys) <= 8 else 5, strict=False),
        [*turn, (call.say(t"Back"), "pick back")],
    ]
    return [[call.button(*key, take.id, take.owner) for key in row] for row in rows]


def _buttons(call: Call, take: Take) -> list[list[Button]]:
    say, poem = call.say, take.poem
    first = [(say(t"More"), "more")] * (poem.form == "text") + [(say(t"Another take"), "again")]
    if take.rewritable and poem.label and "start" not in take.options:
        five = len(poem.lines[0]) == 5
        first.append(
            (say(t"7 a line"), "again length=7") if five else (say(t"5 a line"), "again length=5")
        )
    if take.rewritable:
        first.append((say(t"Rewrite a line"), "pick 0"))
    second = [(say(t"Picture"), "card"), (say(t"Delete"), "delete")]
    return [[call.button(*key, take.id, take.owner) for key in row] for row in (first, second)]


def _verse(poem: Poem) -> list[Span]:
    hidden, spans = dict(poem.hidden), []
    for number, line in enumerate(poem.text.split("\n")):
        start = "\n" * bool(number)
        if (at := hidden.get(number)) is None:
            spans.append(Span(start + line))
        else:
            spans += [Span(start + line[:at]), Span(line[at], Style.BOLD), Span(line[at + 1 :])]
    return spans


def _notes(call: Call, poem: Poem) -> list[str]:
    notes = []
    if poem.obstacle:
        notes.append(t"No regulated poem has room for “{poem.obstacle}” there.")
    if poem.unknown:
        notes.append(t"Not in the rhyme book, so taken as either tone: {poem.unknown}")
    if poem.answer == 0:
        notes.append(t"Your line ends on a level tone, so it is the lower line; I wrote the upper.")
    return [call.say(note) for note in notes]
