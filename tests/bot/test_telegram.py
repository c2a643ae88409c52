"""What is particular to Telegram."""

import asyncio
import logging

import pytest

from bot.adapters.telegram import retrying, updates
from tests.support.chats import GROUP, telegram_chat
from tests.support.waiting import until

SUPERGROUP = {"id": GROUP, "type": "supergroup"}


@pytest.fixture
async def chat(dispatcher, monkeypatch):
    monkeypatch.setattr(retrying, "WAITS", (0.01,) * 3)
    async with telegram_chat(dispatcher) as chat:
        yield chat


@pytest.fixture
def api(chat):
    return chat.api


def heads(call):
    return "".join(line[0] for line in call["text"].partition("\n\n")[0].split("\n"))


async def test_a_menu_for_each_language(api):
    menus = {call.get("language_code"): call["commands"] for call in api.sent("setMyCommands")}
    assert menus.keys() == {None, "en", "zh", "ko"}
    assert len({menus[code][0]["description"] for code in ("en", "zh", "ko")}) == 3


async def test_what_is_not_for_this_bot_gets_no_reply(api):
    await api.push(edited_message=api.message("/tiji 改过了的"))
    for text in ("/tiji@OtherBot 别的机器", "只是聊天", "藏头诗是什么", "/weather"):
        await api.push(message=api.message(text, chat=GROUP))
    for text in ("/tiji@tijibot 我为秋香", "/tiji我为秋香　字数＝５", "藏头诗 我为秋香 七言"):
        assert heads(await api.ask(text, chat=GROUP)) == "我为秋香"
    for text in ("我为秋香", "藏头诗我为秋香"):
        assert heads(await api.ask(text)) == "我为秋香"
    assert heads(await api.ask("/tiji \u1107\u1161\u1102\u1161")) == "바나"
    assert len(api.sent()) == 6


async def test_a_reply_takes_the_quoted_text_and_stays_in_its_topic(api):
    quoted = api.message("新年快乐", user=2, chat=GROUP)
    topic = {"is_topic_message": True, "message_thread_id": 7}
    call = await api.ask("/tiji", chat=GROUP, reply_to_message=quoted, **topic)
    assert (heads(call), call["message_thread_id"]) == ("新年快乐", 7)


async def test_a_follow_up_sent_as_a_reply_acts_on_that_poem(api):
    poem = await api.ask("/tiji 我为秋香", chat=GROUP)
    await api.ask("/tiji 新年快乐", user=2, chat=GROUP)
    reply = {"user": 2, "chat": GROUP}
    reply["reply_to_message"] = poem["result"] | {"reply_markup": poem["reply_markup"]}
    assert heads(await api.ask("/again", **reply)) == "我为秋香"
    checked = (await api.ask("/check", **reply))["text"]
    assert checked.startswith(poem["text"][:5])
    assert "keep every rule" in checked


async def test_a_poem_that_cannot_be_edited_is_sent_anew(chat, api):
    poem = await chat.say("/tiji 我为秋香")
    api.refusals["editMessageText"] = [(400, "Bad Request: message can't be edited")]
    again = await chat.press(poem, "Another take")
    assert (again.id != poem.id, again.bold) == (True, "我为秋香")


async def test_slow_work_shows_typing_which_uses_none_of_a_groups_messages(api, monkeypatch):
    monkeypatch.setattr(updates, "SLOW", 0)
    for _ in range(15):  # with the typing, past the twenty of a minute
        await api.push(message=api.message("/tiji 我为秋香", chat=GROUP))
    async with asyncio.timeout(25):
        await api.wait(15)
    assert {call["action"] for call in api.sent("sendChatAction")} == {"typing"}


async def test_in_a_group_a_flooder_is_told_to_wait_once(make_dispatcher):
    async with telegram_chat(make_dispatcher(user=1)) as chat:
        await chat.say("/whoami")
        assert "Too many" in (await chat.say("/whoami")).text
        for _ in range(30):
            await chat.api.push(message=chat.api.message("/whoami", chat=GROUP))
        assert (await chat.say("/tiji 我为秋香", "bo")).bold == "我为秋香"
        assert "Too many" in (await chat.say("/whoami", private=True)).text


@pytest.mark.parametrize(
    ("language", "word"), [("zh-hans", "没有"), ("zh-TW", "沒有"), ("ko", "없"), ("fr", "no")]
)
async def test_errors_come_in_the_clients_language(api, language, word):
    assert word in (await api.ask("/poem", language=language))["text"]


async def test_channels_and_anonymous_admins_speak_as_their_chat(api):
    channel = {"id": -5, "type": "channel"}
    post = {"message_id": 1, "date": 1, "chat": channel, "sender_chat": channel, "text": "/whoami"}
    await api.push(channel_post=post)
    assert "You: telegram:-5" in (await api.wait(1))[0]["text"]
    call = await api.ask(
        "/settings off=pinyin", user=1087968824, chat=GROUP, sender_chat=SUPERGROUP
    )
    assert "off=pinyin" in call["text"]


async def test_a_migrated_group_keeps_its_settings(chat, api, redis):
    await chat.say("/settings off=pinyin", "admin")
    await api.push(message=api.message(None, chat=GROUP, migrate_to_chat_id=-200))
    await until(lambda: redis.exists("tiji:settings:group:telegram:-200"))
    assert "switched off" in (await api.ask("/pinyin ni", chat=-200))["text"]
    api.refusals["sendMessage"] = [(400, "upgraded", {"migrate_to_chat_id": -200})]
    assert (await api.ask("/whoami", chat=GROUP))["chat_id"] == -200


async def test_inline_offers_several_poems_for_the_query_that_the_user_rests_on(api):
    user = api.message(None)["from"]
    for id_, query in enumerate(("我为", "我为秋香")):
        await api.push(inline_query={"id": str(id_), "from": user, "query": query, "offset": ""})
    (answer,) = await api.wait(1, "answerInlineQuery")
    texts = {result["input_message_content"]["message_text"] for result in answer["results"]}
    assert (answer["inline_query_id"], answer["is_personal"], len(texts)) == ("1", True, 4)
    assert {heads({"text": text}) for text in texts} == {"我为秋香"}


async def test_a_long_reply_is_split_with_no_mention_or_preview(api):
    await api.push(message=api.message(f"/lyrics @someone {'😀' * 1985} words=60"))
    calls = await api.wait(2)
    assert calls[0]["entities"] == [{"type": "code", "offset": 0, "length": 8}]
    assert all(call["link_preview_options"]["is_disabled"] for call in calls)
    assert "".join(call["text"] for call in calls).count("😀") == 1985


@pytest.mark.parametrize(
    "refusal", [(429, "Too Many Requests", {"retry_after": 1}), (502, "Bad Gateway")]
)
async def test_a_refused_reply_is_sent_again_once(api, refusal):
    api.refusals["sendMessage"] = [refusal]
    assert heads(await api.ask("/tiji 我为秋香")) == "我为秋香"
    assert (api.attempts["sendMessage"], len(api.sent())) == (2, 1)


@pytest.mark.parametrize(("refusals", "attempts"), [([(500, "Oops")] * 9, 4), (["drop"], 1)])
async def test_retries_are_bounded_and_never_risk_a_second_poem(api, caplog, refusals, attempts):
    api.refusals["sendMessage"] = list(refusals)
    await api.push(message=api.message("/tiji 我为秋香"))
    await logged(caplog, "not delivered")
    assert api.attempts["sendMessage"] == attempts


async def test_a_second_poller_is_told_what_is_wrong(api, caplog):
    api.refusals["getUpdates"] = [(409, "Conflict: terminated by other getUpdates request")]
    assert (await logged(caplog, "another process")).levelno == logging.ERROR


async def logged(caplog, words):
    return (await until(lambda: [r for r in caplog.records if words in r.getMessage()]))[0]
