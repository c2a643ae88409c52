"""`/check`: a poem's tones, rhymes and faults."""

from string.templatelib import Template

from bot.commands import takes
from bot.commands.call import Call
from bot.messages import Reply, Span, Style
from generator import Report, check
from generator.chinese.check import Fault
from generator.chinese.readings import tones_of
from generator.chinese.script import is_traditional, traditional

MARKS = {"P": "平", "Z": "仄", "PZ": "中", "": "？"}


async def check_poem(call: Call) -> Reply:
    text = (await takes.find(call)).poem.text if call.press and not call.text else call.text
    report = await call.services.workers.run(lambda: check(text, **call.wishes))
    spans = [span for number in range(len(report.lines)) for span in _line(report, number)]
    remarks = [_fault(report, fault) for fault in report.faults]
    remarks = remarks or [t"Tones and rhyme keep every rule."]
    remarks += [
        t"Lines {at + 1} and {at + 2} should be parallel, but share or repeat a character."
        for at in report.unparallel
    ]
    if unknown := "".join(report.unknown):
        remarks.append(t"Not in the rhyme book, so taken as either tone: {unknown}")
    remarks.append(t"平 level · 仄 oblique · 中 either")
    label = traditional(report.label) if is_traditional(text) else report.label
    spans.append(Span("\n".join(["", label, *map(call.say, remarks)])))
    faults = [fault._asdict() for fault in report.faults]
    return Reply(spans, facts={"lines": report.typed, "form": report.form, "faults": faults})


def _line(report: Report, number: int) -> list[Span]:
    """The line with its faults in bold, over its tones and its last character's rhyme groups."""
    line, book = report.lines[number], report.book
    wrong = {at for fault in report.faults if fault.line == number for at in fault.positions}
    tones = "".join(MARKS[tones_of(book.listed(character))] for character in line)
    groups = "/".join(dict.fromkeys(reading.group for reading in book.listed(line[-1])))
    spans = [
        Span(character, Style.BOLD if at in wrong else Style.PLAIN)
        for at, character in enumerate(report.typed[number])
    ]
    return [*spans, Span(f"\n{tones}  {groups}\n")]


def _fault(report: Report, fault: Fault) -> Template:
    line, group = fault.line + 1, report.group
    which = "".join(report.typed[fault.line][at] for at in fault.positions)
    return {
        "shape": t"Line {line}: regulated verse has pairs of lines, all of 5 or all of 7.",
        "tone": t"Line {line}: “{which}” has the wrong tone.",
        "孤平": t"Line {line}: 孤平. “{which}” leaves one level tone alone.",
        "三平尾": t"Line {line}: 三平尾. It ends in three level tones.",
        "失对": t"Line {line}: 失对. Its tones should oppose those of the line before.",
        "失粘": t"Line {line}: 失粘. “{which}” should have the tone of the character above.",
        "出韵": t"Line {line}: 出韵. “{which}” is not in the rhyme group {group}.",
        "重韵": t"Line {line}: 重韵. “{which}” is the rhyme twice.",
        "unproven": t"Line {line}: the rhyme book lacks “{which}”, so the rhyme is unproven.",
    }[fault.rule]
