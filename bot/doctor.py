"""`tiji doctor`: checks each thing that the bot needs, and says how to mend it."""

from collections.abc import Awaitable, Callable

import aiohttp
import discord
import telegram

from bot.cards import fonts
from bot.config import Config, Environment, revealed
from bot.logs import Redacting
from bot.state.link import connect
from bot.state.trainers import Trainers
from generator import TijiError
from generator.model import Model
from generator.store import Store

OLDEST_REDIS = 7  # for EXPIRE's NX and GT


class Advice(TijiError):  # noqa: N818
    """The bot works, but could work better."""


async def examine(environment: Environment) -> bool:
    checks: dict[str, Callable[[Environment], Awaitable[str]]] = {
        "config": _config,
        "models": _models,
        "fonts": _fonts,
        "redis": _redis,
        "telegram": _telegram,
        "discord": _discord,
    }
    well = True
    for name, check in checks.items():
        try:
            mark, found = "ok", await check(environment)
        except Advice as advice:
            mark, found = "note", str(advice)
        except (TijiError, OSError) as error:
            mark, found, well = "FAIL", str(error), False
        print(Redacting(environment).hide(f"{mark:4} {name}: {found}"))
    return well


async def _config(environment: Environment) -> str:
    Config.load(environment)
    return str(
        Config.path(environment) or "the defaults. `tiji init` writes a file to change them."
    )


async def _models(_: Environment) -> str:
    store, labels = Store(), []
    for name in store.names():
        try:
            labels += [Model(name, folder).label for folder in store.versions(name)[:1]]
        except TijiError as error:
            raise TijiError(f"{error} Run `tiji-train rollback {name}`, or reinstall.") from error
    return ", ".join(labels)


async def _fonts(_: Environment) -> str:
    if all(map(fonts.installed, (fonts.KAI, fonts.MYEONGJO))):
        return "Kai and Myeongjo"
    raise Advice(
        "cards use a plain face. For brush faces: apt install fonts-lxgw-wenkai fonts-nanum"
    )


async def _redis(environment: Environment) -> str:
    async with connect(revealed(environment.redis_url)) as link:
        about = await link.redis.info()
        trainers = await Trainers(link).count()
    if int(str(version := about["redis_version"]).split(".")[0]) < OLDEST_REDIS:
        raise TijiError(f"version {version} is too old. Use {OLDEST_REDIS} or later.")
    if not about["aof_enabled"]:
        raise Advice("a restart may lose saved settings. Set `appendonly yes` in redis.conf.")
    return f"{'private ' * link.private}server {version}, training workers: {trainers}"


async def _telegram(environment: Environment) -> str:
    if not (token := revealed(environment.telegram_token)):
        raise Advice("off. To serve it, set TELEGRAM_TOKEN from @BotFather's /newbot.")
    try:
        async with telegram.Bot(token, f"{environment.telegram_api_url.rstrip('/')}/bot") as bot:
            me = bot.bot
    except telegram.error.InvalidToken:
        raise TijiError("TELEGRAM_TOKEN was refused. Get one from @BotFather.") from None
    except telegram.error.TelegramError as error:
        raise TijiError(f"not reached ({error}). Check the network or HTTPS_PROXY.") from None
    advice = [
        f"Privacy mode is on, so groups must write /tiji@{me.username}. To lift it, send "
        "/setprivacy to @BotFather, choose Disable, and add the bot to each group again."
    ] * (not me.can_read_all_group_messages)
    advice += ["For inline mode, send /setinline to @BotFather."] * (not me.supports_inline_queries)
    if advice:
        raise Advice(" ".join([f"@{me.username}.", *advice]))
    return f"@{me.username}"


async def _discord(environment: Environment) -> str:
    if not (token := revealed(environment.discord_token)):
        raise Advice("off. To serve it, set DISCORD_TOKEN from the developer portal's Bot page.")
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            assert client.application_id
            return f"{client.user}. Invite it with {discord.utils.oauth_url(client.application_id)}"
    except discord.LoginFailure:
        raise TijiError("DISCORD_TOKEN was refused. Reset it on the Bot page.") from None
    except (aiohttp.ClientError, discord.HTTPException) as error:
        raise TijiError(f"not reached ({error}). Check the network.") from None
