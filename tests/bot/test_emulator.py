"""The Telegram flow against tg-auto-test, which reads the Bot API independently of our server."""

import io

import pytest
from PIL import Image
from telethon.tl.types import MessageEntityBold
from tg_auto_test.test_utils.serverless_telegram_client import ServerlessTelegramClient

from bot.adapters.telegram.client import assembled


@pytest.fixture
async def talk(dispatcher):
    client = ServerlessTelegramClient(lambda builder: assembled(builder, dispatcher))
    await client.connect()
    async with client.conversation("test_bot") as conversation:
        yield conversation
    await client.disconnect()


async def ask(talk, text):
    await talk.send_message(text, parse_mode=None)
    return await talk.get_response()


async def edited(talk, message, label):
    await message.click(text=label)
    return await talk.get_edit()


def bold(message):
    found = (e for e in message.entities if isinstance(e, MessageEntityBold))
    return "".join(message.text[e.offset :][: e.length] for e in found)


def verse(message):
    return message.text.partition("\n\n")[0].split("\n")


async def test_commands_and_plain_text_are_answered(talk):
    assert "/tiji 我为秋香" in (await ask(talk, "/start")).text
    assert bold(await ask(talk, "/tiji@test_bot 我为秋香")) == "我为秋香"
    assert bold(await ask(talk, "바나나")) == "바나나"
    assert "5, 7" in (await ask(talk, "/tiji 春天 length=6")).text
    assert (await ask(talk, "/lyrics *봄_ <b> words=3")).text.startswith("*봄_ <b>")


async def test_buttons_rework_draw_and_expire(talk):
    first = await ask(talk, "/tiji 我为秋香 七言")
    five = await edited(talk, first, "5 a line")
    assert (five.id, bold(five), len(verse(five)[0])) == (first.id, "我为秋香", 6)
    rewritten = await edited(talk, await edited(talk, five, "Rewrite a line"), "2 为")
    same = [old == new for old, new in zip(verse(five), verse(rewritten), strict=True)]
    assert same == [True, False, True, True]
    await rewritten.click(text="Picture")
    picture = await (await talk.get_response()).download_media(file=bytes)
    assert Image.open(io.BytesIO(picture)).format == "JPEG"
    await ask(talk, "/forget")
    assert "expired" in (await rewritten.click(text="Another take")).message


async def test_settings_by_buttons(talk):
    panel = await edited(talk, await ask(talk, "/settings"), "简体")
    assert panel.text.startswith("你的设置")
    assert (await ask(talk, "/tiji 春天")).buttons[0][0].text == "再来一首"
