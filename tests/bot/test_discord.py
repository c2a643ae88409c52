"""What is particular to Discord."""

import re

import discord
import pytest

from bot.adapters.discord import DiscordBot, client, slash
from bot.config import Environment
from generator import TijiError
from tests.support.chats import discord_chat


@pytest.fixture
async def chat(dispatcher):
    async with discord_chat(dispatcher) as chat:
        yield chat


def syncs(chat):
    return sum(r.method == "PUT" and r.path.endswith("/commands") for r in chat.env.http_requests)


async def test_commands_are_localised_and_installable_by_users(chat):
    tree = chat.env.bot.tree
    payload = await tree.get_command("tiji").get_translated_payload(tree, slash.Translator())
    assert payload["name_localizations"] == {"zh-CN": "藏头诗", "zh-TW": "藏頭詩", "ko": "삼행시"}
    assert (payload["integration_types"], payload["contexts"]) == ([0, 1], [0, 1, 2])
    length = next(option for option in payload["options"] if option["name"] == "length")
    assert [choice["value"] for choice in length["choices"]] == [5, 7]
    assert chat.env.bot.intents.value == 1


async def test_every_translation_is_within_discords_limits(chat):
    tree = chat.env.bot.tree
    for command in tree.get_commands(type=discord.AppCommandType.chat_input):
        payload = await command.get_translated_payload(tree, slash.Translator())
        for part in (payload, *payload["options"]):
            for name in (part["name"], *part["name_localizations"].values()):
                assert re.fullmatch(r"[\w-]{1,32}", name.lower())[0] == name
            for text in (part["description"], *part["description_localizations"].values()):
                assert 1 <= len(text) <= 100
        for locale in ("zh-CN", "zh-TW", "ko"):
            names = [option["name_localizations"][locale] for option in payload["options"]]
            assert len(set(names)) == len(names)


async def test_buttons_survive_a_restart_which_syncs_nothing(chat, make_dispatcher):
    poem = await chat.say("/tiji 我为秋香")
    await chat.env.restart_bot(DiscordBot(make_dispatcher(), Environment(discord_shards="0/1")))
    assert (await chat.press(poem, "Another take")).bold == "我为秋香"
    assert syncs(chat) == 1


@pytest.mark.parametrize("patience", [0, 30])
async def test_errors_and_settings_are_ephemeral_even_when_deferred(chat, monkeypatch, patience):
    monkeypatch.setattr(client, "PATIENCE", patience)
    messages = ("/tiji 我为秋香", "/tiji ！", "/settings")
    shown = [await chat.say(message) for message in messages]
    assert [seen.message.ephemeral for seen in shown] == [False, True, True]
    assert (await chat.press(shown[0], "Another take")).id == shown[0].id
    assert (await chat.say("/card")).image


async def test_autocomplete_and_the_message_menu(chat):
    ann = chat.members["ann"]
    choices = await ann.autocomplete(chat.channel, "write", "model", "shake")
    assert [choice["value"] for choice in choices] == ["shakespeare", "shakespeare-words"]
    message = await chat.members["bo"].send(chat.channel, "新年快乐")
    result = await ann.context_menu(chat.channel, "Make an acrostic", message)
    assert result.response.content.startswith("**新**")


async def test_a_long_reply_is_split_and_pings_no_one(chat):
    prompt = "@everyone " + "_" * 1500
    result = await chat.members["ann"].slash(chat.channel, "lyrics", prompt=prompt, words=3)
    parts = [result.response, *result.followups]
    assert "".join(part.content for part in parts).count("\\_") == 1500
    assert not any(part.message.mention_everyone for part in parts)


async def test_a_failed_delivery_is_logged_and_the_next_request_served(chat, caplog):
    chat.env.inject_error("POST", "/interactions/*", status=500, times=1)
    await chat.members["ann"].slash(chat.channel, "whoami")
    assert "not delivered" in caplog.text
    assert (await chat.say("/tiji 我为秋香")).bold == "我为秋香"


def test_shards_come_from_the_environment(dispatcher):
    bot = DiscordBot(dispatcher, Environment(discord_shards="1,2/4"))
    assert (bot.shard_ids, bot.shard_count) == ([1, 2], 4)
    with pytest.raises(TijiError, match="0 to 3"):
        DiscordBot(dispatcher, Environment(discord_shards="4/4"))
