"""The options that commands take."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from string.templatelib import Template

from bot.voice import LANGUAGES, Names
from generator import InputError
from generator.bounds import BOUNDS
from generator.chinese.script import simplified
from generator.chinese.shape import MAX_LINES

type Value = str | int | float

SHOWN = 30  # characters of a wrong value that an error quotes


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    names: Names
    help: Template
    kind: type[Value] = str
    bounds: tuple[int, int] | None = None
    choices: Mapping[str, Names] = field(default_factory=dict)

    def read(self, typed: str) -> Value:
        name, shown = self.name, typed[:SHOWN]
        if not typed:
            raise InputError(t"{name} needs a value.")
        plain = unicodedata.normalize("NFKC", typed).lower()
        if self.choices:
            for choice, names in self.choices.items():
                if plain == choice or simplified(plain) in map(str.lower, names):
                    return self.kind(choice)
            raise InputError(t"{name} must be one of {', '.join(self.choices)}, not “{shown}”.")
        if not self.bounds:
            return typed
        least, most = self.bounds
        try:
            if least <= float(number := self.kind(plain)) <= most:
                return number
        except ValueError, OverflowError:
            pass
        if self.kind is int:
            raise InputError(
                t"{name} must be a whole number from {least} to {most}, not “{shown}”."
            )
        raise InputError(t"{name} must be a number from {least} to {most}, not “{shown}”.")


_LENGTHS = {"5": Names("五言", "오언"), "7": Names("七言", "칠언")}
_PLACES = {
    "head": Names("藏头", "머리"),
    "tail": Names("藏尾", "꼬리"),
    "middle": Names("藏中", "가운데"),
    "stair": Names("递增", "계단"),
}
_BOOKS = {"pingshui": Names("平水韵", "평수운"), "xinyun": Names("新韵", "신운")}
_SCRIPTS = {"simplified": Names("简体", "간체"), "traditional": Names("繁体", "번체")}
_LANGUAGES = {str(code): Names(simplified(name), name) for code, name in LANGUAGES.items()}

OPTIONS = {
    option.name: option
    for option in (
        Option("length", Names("字数", "글자수"), t"Characters in a line", int, choices=_LENGTHS),
        Option("lines", Names("句数", "행수"), t"Number of lines", int, (2, MAX_LINES)),
        Option("topic", Names("主题", "주제"), t"What to write about"),
        Option("start", Names("起句", "첫줄"), t"Your own opening words"),
        Option("hide", Names("位置", "위치"), t"Where the phrase is hidden", choices=_PLACES),
        Option("rhyme", Names("韵书", "운서"), t"Classical or modern rhymes", choices=_BOOKS),
        Option("script", Names("字体", "자체"), t"Simplified or traditional", choices=_SCRIPTS),
        Option("words", Names("词数", "단어수"), t"How many words to add", int, BOUNDS["words"]),
        Option("k", Names("字符数", "문자수"), t"How many characters to add", int, BOUNDS["k"]),
        Option("line", Names("改句", "고칠행"), t"Rewrite only this line", int, (1, MAX_LINES)),
        Option(
            "creativity",
            Names("创意", "창의성"),
            t"0 is safest; 1 is usual",
            float,
            BOUNDS["creativity"],
        ),
        Option("model", Names("模型", "모델"), t"The model to write with"),
        Option(
            "seed",
            Names("种子", "시드"),
            t"The same number gives the same reply",
            int,
            BOUNDS["seed"],
        ),
        Option("language", Names("语言", "언어"), t"The language of replies", choices=_LANGUAGES),
        Option("audience", Names("受众", "대상"), t"The ids that the model may serve, or everyone"),
        Option(
            "export", Names("导出对话", "내보낸대화"), t"Which chat of an export, by name or id"
        ),
        Option("off", Names("停用", "끄기"), t"Commands to switch off in this group"),
        Option("on", Names("启用", "켜기"), t"Commands to switch on again"),
    )
}
