import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot import pairs
from bot.commands.table import COMMANDS
from bot.messages import Caller, Style
from bot.options import OPTIONS
from bot.parsing import parse

ANN = Caller("test:ann", "test:group")
ANN_ALONE = Caller("test:ann", "test:private")
BO = Caller("test:bo", "test:group")


async def say(dispatcher, message, caller=ANN):
    return await dispatcher.answer(caller, parse(message).request)


@pytest.mark.parametrize(
    "message",
    [
        "/tiji length=5 我为秋香 seed=1",
        "/TIJI@SomeBot 我为 seed=1 秋香 LENGTH = 5",
        "/tiji我为秋香length＝５　seed＝1",
        '我为秋香 length="5" seed=“1”',
    ],
)
async def test_options_stand_anywhere_however_they_are_typed(dispatcher, poet, message):
    reply = await say(dispatcher, message)
    assert reply.facts["lines"] == poet.acrostic("我为秋香", length=5, seed=1).lines
    assert "".join(span.text for span in reply.spans if span.style is Style.BOLD) == "我为秋香"


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("/tiji ！！", "no Chinese"),
        ("/tiji 我为秋香 colour=red", "colour"),
        ("/tiji 我为秋香 颜色=红", "颜色"),
        ("/tiji 我为秋香 length=6", "5, 7"),
        ("/tiji 我为秋香 length=", "needs a value"),
        ("/tiji 我为秋香 topic= length=5", "needs a value"),
        ("/tiji 我为秋香 creativity=nan", "creativity"),
        ("/tiji 我为秋香 seed=-1", "seed"),
        ("/tiji 我为秋香 model=../../etc", "name"),
        ("/tiji 我为秋香 model=nothing", "no model named nothing"),
        ("/tiji " + "好" * 33, "32"),
        ("/tiji " + "好" * 100_000, "limit"),
        ("/settings model=nothing", "no model named nothing"),
        ("/again", "nothing"),
        ("/poem", "/poem"),
    ],
)
async def test_bad_input_names_the_cause_and_shows_an_example_that_works(
    dispatcher, message, cause
):
    reply = await say(dispatcher, message)
    assert not reply.ok
    assert cause in reply.text
    assert len(reply.text) < 300
    assert (await say(dispatcher, reply.text.rpartition("For example: ")[2])).ok


async def test_every_example_in_the_table_works(dispatcher):
    for command in COMMANDS.values():
        if command.example and not command.for_admins:
            assert (await say(dispatcher, command.example)).ok, command.name


@given(
    name=st.sampled_from(["check", "settings", "again", "help", "tiji model=none"]),
    parts=st.lists(st.text(max_size=8) | st.sampled_from(["=", '"', " ", "length", "seed=", "山"])),
)
async def test_no_message_is_an_internal_error(dispatcher, caplog, name, parts):
    reply = await say(dispatcher, f"/{name} {''.join(parts)}")
    assert reply.text
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


async def test_settings_are_defaults_for_one_user_everywhere(dispatcher):
    await say(dispatcher, "/settings length=5")

    async def width(message, caller):
        return len((await say(dispatcher, message, caller)).facts["lines"][0])

    assert await width("/tiji 春天", ANN_ALONE) == 5
    assert await width("/tiji 春天 length=7", ANN) == 7
    assert await width("/tiji start=两个黄鹂鸣翠柳", ANN) == 7
    assert "length=5" not in (await say(dispatcher, "/settings", BO)).text.split("\n")
    assert "length=5" in (await say(dispatcher, "/settings")).text.split("\n")
    assert "length=5" not in (await say(dispatcher, "/settings reset")).text.split("\n")


async def test_again_is_a_new_take_on_this_users_request_in_this_chat(dispatcher):
    first = await say(dispatcher, "/tiji 我为秋香 length=5 seed=1")
    await say(dispatcher, "/tiji 这是秘密", ANN_ALONE)
    await say(dispatcher, "/tiji length=6")
    second = await say(dispatcher, "/again")
    assert [(line[0], len(line)) for line in second.facts["lines"]] == [(c, 5) for c in "我为秋香"]
    assert not set(first.facts["lines"]) & set(second.facts["lines"])
    assert not (await say(dispatcher, "/again", BO)).ok


def test_every_name_is_understood_as_each_language_shows_it():
    for language in ("zh-hans", "zh-hant", "ko"):
        for command in (command for command in COMMANDS.values() if command.names):
            parsed = parse(f"/{command.names.within(language)}")
            assert (parsed.request.command, parsed.is_command) == (command.name, True)
        for option in OPTIONS.values():
            assert pairs.extract(f"{option.names.within(language)}=1", ())[1] == {option.name: "1"}
            for value, names in option.choices.items():
                assert str(option.read(names.within(language))) == value


async def test_a_card_with_options_is_of_a_new_poem(dispatcher):
    await say(dispatcher, "/tiji 바나나")
    card = await say(dispatcher, "/card start=床前明月光")
    assert card.image
    assert card.facts["lines"][0] == "床前明月光"


async def test_more_after_a_couplet_opens_with_a_word(dispatcher):
    for seed in range(3):
        await say(dispatcher, f"/couplet 春风吹绿柳 seed={seed}")
        assert (await say(dispatcher, f"/more k=5 seed={seed}")).text[0].isalpha()


@pytest.mark.parametrize("message", ["/casino", "/tiji length=casino", "/tiji model=casino"])
async def test_no_error_repeats_a_blocked_word(make_dispatcher, message):
    reply = await say(make_dispatcher(blocked_words=["casino"]), message)
    assert "blocked" in reply.text
    assert "casino" not in reply.text


@pytest.mark.parametrize("message", ["/again", "/card 春天"])
async def test_an_inline_offer_never_holds_an_earlier_poem(dispatcher, message):
    await say(dispatcher, "/tiji 这是秘密")
    (refusal,) = await dispatcher.offers(ANN, parse(message).request)
    assert "only in a chat" in refusal.text


async def test_limits_are_exact_under_a_rush_and_say_how_long(make_dispatcher):
    replicas = [make_dispatcher(user=5, chat=8) for _ in range(3)]
    replies = await asyncio.gather(*(say(replicas[n % 3], "/help") for n in range(30)))
    assert sum(reply.ok for reply in replies) == 5
    assert 30 < int(re.search(r"(\d+) s", next(r for r in replies if not r.ok).text)[1]) <= 60
    # Ann's refusals cost the chat nothing, and the chat's cost Bo nothing.
    assert sum([(await say(replicas[0], "/help", BO)).ok for _ in range(5)]) == 3
    elsewhere = Caller(BO.user, "test:other")
    assert sum([(await say(replicas[0], "/help", elsewhere)).ok for _ in range(5)]) == 2


async def test_past_the_queue_the_answer_is_busy(make_dispatcher):
    dispatcher = make_dispatcher(queue=1)
    replies = await asyncio.gather(*(say(dispatcher, "/tiji 我为秋香") for _ in range(20)))
    assert 3 <= sum(reply.ok for reply in replies) < 20
    assert all(reply.ok or "busy" in reply.text for reply in replies)


async def test_only_settings_are_kept_for_ever(dispatcher, redis):
    await say(dispatcher, "/settings length=5")
    await say(dispatcher, "/tiji 我为秋香")
    assert [key for key in await redis.keys() if await redis.ttl(key) < 0] == [
        "tiji:settings:test:ann"
    ]
