"""Every command, once. The menus, the slash commands and /help all come from here."""

from dataclasses import replace

from bot.commands import account, admin, check, follow, settings, train, writing
from bot.commands.call import Command
from bot.options import Option
from bot.voice import Names

_ANY = ("topic", "creativity", "model", "seed")
_CHINESE = ("rhyme", "script", *_ANY)
_POEM = ("length", "lines", "start", "hide", *_CHINESE)
_TEXT = ("words", "k", *_ANY)
_PHRASE = Option("phrase", Names("内容", "낱말"), t"A name or greeting to hide")
_PROMPT = Option("prompt", Names("开头", "시작"), t"The words to begin with")
_ACTION = Names("操作", "동작")
_FOR_ADMINS = (
    Command(
        name="train",
        names=Names("训练", "학습"),
        summary=t"Train a model on an attached file",
        run=train.train,
        example="/train",
        argument=Option("action", _ACTION, t"For your last job: show, cancel, resume or publish"),
        options=("model", "audience", "export"),
        takes_file=True,
    ),
    Command(
        name="models",
        names=Names("模型列表", "모델목록"),
        summary=t"List models, name one’s audience, or delete one",
        run=admin.models,
        example="/models",
        argument=Option("action", _ACTION, t"“delete” erases the model and its text"),
        options=("model", "audience"),
    ),
    Command(
        name="rollback",
        names=Names("回滚", "되돌리기"),
        summary=t"Make a model’s previous version live",
        run=admin.rollback,
        example="/rollback model=tiji",
        options=("model",),
    ),
    Command(
        name="status",
        names=Names("状态", "상태"),
        summary=t"Load, workers and training jobs",
        run=admin.status,
        example="/status",
    ),
)

COMMANDS = {
    command.name: command
    for command in (
        Command(
            name="tiji",
            names=Names("藏头诗", "삼행시"),
            summary=t"Hide a phrase in a poem; alone, write an epigraph",
            run=writing.tiji,
            example="/tiji 我为秋香",
            argument=_PHRASE,
            options=_POEM,
        ),
        Command(
            name="couplet",
            names=Names("对联", "대련"),
            summary=t"Match one line of a couplet",
            run=writing.couplet,
            example="/couplet 春风吹绿柳",
            argument=Option("line", Names("上联", "구절"), t"The line to match"),
            options=_CHINESE,
        ),
        Command(
            name="check",
            names=Names("格律", "평측"),
            summary=t"Check the tones and rhyme of your own poem",
            run=check.check_poem,
            example="/check 白日依山尽，黄河入海流。欲穷千里目，更上一层楼。",
            argument=Option("poem", Names("诗", "시"), t"The poem, on one line or several"),
            options=("rhyme",),
            follows=True,
        ),
        *(
            Command(
                name=name,
                names=names,
                summary=summary,
                run=writing.carry_on,
                example=f"/{name} {example}",
                argument=_PROMPT,
                options=_TEXT,
                free=True,
            )
            for name, names, summary, example in (
                (
                    "lyrics",
                    Names("歌词", "가사"),
                    t"Korean lyrics that begin with your words",
                    "저",
                ),
                ("pinyin", Names("拼音", "병음"), t"Predict and continue pinyin", "ni hao"),
                ("shakespeare", Names("莎士比亚", "셰익스피어"), t"Continue a play", "ROMEO:"),
                ("write", Names("续写", "쓰기"), t"Continue with any model", "model=tiji 春风"),
            )
        ),
        Command(
            name="again",
            names=Names("再来", "다시"),
            summary=t"Another take on your last request",
            run=follow.again,
            example="/again",
            options=("line", "words", "k", *_POEM),
            stands_alone=False,
            follows=True,
        ),
        Command(
            name="more",
            names=Names("继续", "계속"),
            summary=t"Carry on from the last reply",
            run=follow.more,
            example="/more",
            options=("words", "k", "creativity", "seed"),
            stands_alone=False,
            follows=True,
        ),
        Command(
            name="card",
            names=Names("诗笺", "카드"),
            summary=t"The last reply as a picture",
            run=follow.card,
            example="/card",
            argument=_PHRASE,
            options=_POEM,
            stands_alone=False,
            follows=True,
        ),
        Command(
            name="settings",
            names=Names("设置", "설정"),
            summary=t"Show or change your defaults",
            run=settings.settings,
            example="/settings length=5",
            argument=Option("action", _ACTION, t"“reset” clears them; “chat” is for the group’s"),
            options=(*settings.OWN, "off", "on"),
            personal=True,
        ),
        Command(
            name="forget",
            names=Names("忘记我", "잊어줘"),
            summary=t"Erase all that is stored about you",
            run=account.forget,
            example="/forget",
            personal=True,
            for_anyone=True,
        ),
        Command(
            name="whoami",
            names=Names("我是谁", "내정보"),
            summary=t"Your id and this chat’s",
            run=account.whoami,
            example="/whoami",
            personal=True,
            for_anyone=True,
        ),
        Command(
            name="help",
            names=Names("帮助", "도움말"),
            summary=t"Commands and examples",
            run=account.show_help,
            example="/help",
            personal=True,
        ),
        *(
            replace(command, personal=True, for_admins=True, stands_alone=False)
            for command in _FOR_ADMINS
        ),
        Command(name="start", run=account.show_help, example="/start", personal=True),
        Command(name="pick", run=follow.pick, button_only=True),
        Command(name="delete", run=follow.delete, button_only=True),
    )
}
