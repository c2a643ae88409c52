"""Each conversation runs over python-telegram-bot and over discord.py."""

import io

import pytest
from PIL import Image

from tests.support.chats import discord_chat, telegram_chat


@pytest.fixture(params=[telegram_chat, discord_chat])
def connect(request):
    return request.param


@pytest.fixture
async def chat(connect, dispatcher):
    async with connect(dispatcher) as chat:
        yield chat


def verse(seen):
    return seen.text.partition("\n\n")[0].split("\n")


async def test_each_script_gets_its_acrostic_with_the_heads_in_bold(chat, poet):
    seen = await chat.say("/tiji 我为秋香 length=5 seed=1")
    assert seen.text.startswith(poet.acrostic("我为秋香", length=5, seed=1).text)
    assert seen.bold == "我为秋香"
    assert (await chat.say("/tiji 바나나")).bold == "바나나"
    assert (await chat.say("/tiji Ann", private=True)).bold == "ANN"


async def test_each_command_answers(chat):
    for message, part in [
        ("/couplet 春风吹绿柳", "春风吹绿柳\n"),
        ("/check 白日依山尽，黄河入海流。欲穷千里目，更上一层楼。", "keep every rule"),
        ("/lyrics 저 words=6", "저 "),
        ("/pinyin ni hao k=10", "ni hao →"),
        ("/shakespeare ROMEO: k=30", "ROMEO:"),
        ("/write model=tiji 春风 k=10", "春风"),
        ("/whoami", chat.id("ann")),
        ("/help", "/lyrics 저"),
        ("/tiji ！！", "For example: /tiji 我为秋香"),
        ("/status", "operators"),
    ]:
        assert part in (await chat.say(message)).text, message


async def test_buttons_rework_the_askers_poem_in_place(chat):
    first = await chat.say("/tiji 我为秋香")
    second = await chat.press(first, "Another take")
    assert (second.id, second.bold) == (first.id, "我为秋香")
    assert not set(verse(first)) & set(verse(second))
    five = await chat.press(second, "5 a line")
    assert {len(line) for line in verse(five)} == {6}
    rewritten = await chat.press(await chat.press(five, "Rewrite a line"), "3 秋")
    same = [old == new for old, new in zip(verse(five), verse(rewritten), strict=True)]
    assert same == [True, True, False, True]
    assert rewritten.text.partition("\n\n")[2] == five.text.partition("\n\n")[2]
    assert Image.open(io.BytesIO((await chat.press(rewritten, "Picture")).image)).width > 600
    await chat.press(rewritten, "Delete")
    assert await chat.now(first) is None


async def test_someone_elses_press_leaves_the_poem_alone(chat):
    poem = await chat.say("/tiji 我为秋香")
    theirs = await chat.press(poem, "Another take", "bo")
    assert (theirs.id != poem.id, theirs.bold) == (True, "我为秋香")
    assert (await chat.press(poem, "Delete", "bo")).refused
    assert (await chat.now(poem)).text == poem.text
    await chat.press(poem, "Delete", "admin")
    assert await chat.now(poem) is None


async def test_more_carries_on_in_a_new_message(chat):
    first = await chat.say("/lyrics 저 words=6")
    more = await chat.press(first, "More")
    assert more.id != first.id
    assert len(more.text.split()) == 6


async def test_forget_expires_buttons_and_leaves_only_rate_limits(chat, redis):
    await chat.say("/settings length=5")
    poem = await chat.say("/tiji 我为秋香")
    await chat.say("/forget")
    assert [key for key in await redis.keys(f"*:{chat.id('ann')}*") if ":rate:" not in key] == []
    assert await redis.llen(f"tiji:rate:user:{chat.id('ann')}") == 3
    pressed = await chat.press(poem, "Another take")
    assert pressed.refused
    assert "expired" in pressed.text


async def test_settings_by_buttons(chat):
    panel = await chat.press(await chat.say("/settings", private=True), "5")
    assert "✓ 5" in panel.buttons
    assert "설정" in (await chat.press(panel, "한국어")).text
    poem = await chat.say("/tiji 春天")
    assert {len(line) for line in verse(poem)} == {6}
    assert "Another take" not in poem.buttons


async def test_only_admins_set_a_groups_script_and_switch_commands_off(chat):
    assert "Only a group’s admins" in (await chat.say("/settings off=lyrics")).text
    await chat.say("/settings chat script=traditional off=lyrics", "admin")
    assert "switched off" in (await chat.say("/lyrics 저")).text
    assert "絕" in (await chat.say("/tiji 春天")).text
    assert (await chat.say("/lyrics 저 words=3", private=True)).text.startswith("저 ")


async def test_users_text_stays_text(chat):
    typed = "@everyone *봄_ <b> **굵게** https://example.com"
    seen = await chat.say(f"/lyrics {typed} words=3")
    assert seen.text.startswith(typed)
    assert not seen.bold


async def test_operators_block_words(connect, make_dispatcher):
    async with connect(make_dispatcher(blocked_words=["秋香"])) as chat:
        assert "blocked" in (await chat.say("/tiji 我为秋·香")).text


async def test_operators_block_users(connect, make_dispatcher):
    dispatcher = make_dispatcher()
    async with connect(dispatcher) as chat:
        poem = await chat.say("/tiji 春天", "bo")
        dispatcher.config = dispatcher.config.model_copy(update={"block": (chat.id("ann"),)})
        assert "cannot use" in (await chat.press(poem, "Another take")).text
        assert "erased" in (await chat.say("/forget")).text
        assert (await chat.press(poem, "Another take", "bo")).bold == "春天"


async def test_operators_let_in_only_those_listed(connect, make_dispatcher):
    async with connect(make_dispatcher(allow=["telegram:9"])) as chat:
        assert "private" in (await chat.say("/tiji 春天")).text
        assert chat.id("ann") in (await chat.say("/whoami")).text
