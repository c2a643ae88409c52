import simcord

from bot.adapters.discord import DiscordBot


async def test_slash(dispatcher, poet):
    async with simcord.run(DiscordBot(dispatcher)) as env:
        channel = env.create_guild().create_text_channel("general")
        ann = env.guild.add_member(env.create_user("ann"))
        result = await ann.slash(channel, "tiji", phrase="我为秋香", length=5, seed=1)
        first = poet.acrostic("我为秋香", length=5, seed=1).lines[0]
        assert result.response.content.startswith(f"**我**{first[1:]}")
        assert (await ann.slash(channel, "tiji", phrase="!!")).ephemeral
