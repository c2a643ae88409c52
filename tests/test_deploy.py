"""The commands and environments in deploy/, run outside a container on loopback."""

import asyncio
import json
import re
import shlex
import tomllib
from configparser import ConfigParser
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import pytest
import yaml

from bot.config import Config, Environment
from tests.support.processes import free_address, get, redis_server, running
from tests.support.telegram_api import TOKEN, telegram_api
from tests.support.waiting import until

ROOT = Path(__file__).parents[1]
DEPLOY = ROOT / "deploy"
COMMANDS = {
    target: json.loads(command)
    for target, command in re.findall(
        r"^FROM runtime AS (\w+)$.*?^CMD (.*?)$", (DEPLOY / "Dockerfile").read_text(), re.M | re.S
    )
}


def moved(name, places):
    text = (DEPLOY / name).read_text()
    return re.sub("|".join(map(re.escape, places)), lambda found: str(places[found[0]]), text)


async def passes(program, *arguments, **environment):
    async with running(program, *arguments, **environment) as process:
        return await process.wait() == 0


def test_an_image_is_given_all_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    let_in = re.findall("^!(.+)", (ROOT / ".dockerignore").read_text(), re.M)
    assert {*packages, project["project"]["readme"]} <= set(let_in)
    version = (ROOT / ".python-version").read_text().strip()
    assert f"FROM python:{version}-" in (DEPLOY / "Dockerfile").read_text()


async def test_composes_health_checks_fail_until_their_services_run():
    health, redis = free_address(), free_address()
    places = dict.fromkeys(["0.0.0.0:9464", "127.0.0.1:9464"], health)
    places |= {"redis:6379": redis, "/etc/tiji": ROOT}
    places |= {"${TELEGRAM_TOKEN:-}": TOKEN, "${DISCORD_TOKEN:-}": '""'}
    services = yaml.safe_load(moved("compose.yaml", places))["services"]
    _, *settings = services["redis"]["command"]
    async with (
        telegram_api() as api,
        redis_server(f"redis://{redis}", *settings, "--port", redis.split(":")[1]),
    ):
        for service in (services["bot"], services["worker"]):
            environment = service["environment"] | {"TELEGRAM_API_URL": api.url}

            def healthy(check=service["healthcheck"]["test"][1:], environment=environment):
                return passes(*check, **environment)

            assert not await healthy()
            async with running(*COMMANDS[service["build"]["target"]], **environment):
                await until(healthy)


async def test_the_systemd_units_find_each_other(tmp_path):
    places = {"/opt/tiji/bin/": "", "/run/tiji-redis": tmp_path, "/var/lib/tiji-redis": tmp_path}
    places |= {"/var/lib/tiji": tmp_path / "data", "\\\n": ""}
    units = {}
    for name in ("tiji", "tiji-worker", "tiji-redis"):
        (unit := ConfigParser()).read_string(moved(f"systemd/{name}.service", places))
        units[name] = unit["Service"]
    assert int(units["tiji"]["RestartSec"]) * 1000 > 86400  # Discord's logins a day
    _, *settings = shlex.split(units.pop("tiji-redis")["ExecStart"])
    async with telegram_api() as api, AsyncExitStack() as stack:
        await stack.enter_async_context(redis_server(f"unix://{tmp_path}/redis.sock", *settings))
        (tmp_path / "config.yaml").write_text("operators: ['telegram:1']")
        for unit in units.values():
            environment = dict(pair.split("=") for pair in unit["Environment"].split())
            environment |= {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url}
            await stack.enter_async_context(running(*unit["ExecStart"].split(), **environment))

        async def a_worker_is_found():
            await asyncio.sleep(3)  # within the rate limit
            return "Attach a file" in (await api.ask("/train"))["text"]

        await until(a_worker_is_found)


def pod(name, places, given):
    """A manifest's resources, its container, and the environment that Kubernetes would give it."""
    resources = list(yaml.safe_load_all(moved(f"kubernetes/{name}.yaml", places)))
    (container,), environment = resources[0]["spec"]["template"]["spec"]["containers"], {}
    for variable in container["env"]:
        value = variable.get("value") or given[variable["name"]]
        environment[variable["name"]] = expanded(value, environment)
    return resources, container, environment


def expanded(text, environment):
    return re.sub(r"\$\((\w+)\)", lambda found: environment[found[1]], text)


@pytest.fixture
def config_map(tmp_path):
    kustomization = yaml.safe_load((DEPLOY / "kubernetes/kustomization.yaml").read_text())
    name, _, content = kustomization["configMapGenerator"][0]["literals"][0].partition("=")
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc" / name).write_text(content)
    return tmp_path / "etc"


async def test_a_telegram_pod_passes_its_probes_and_serves_the_ingress_path(config_map):
    health, webhook, redis = (free_address() for _ in range(3))
    places = {"0.0.0.0:9464": health, "0.0.0.0:8443": webhook, "redis:6379": redis}
    places |= {"/etc/tiji": config_map}
    secrets = {"TELEGRAM_TOKEN": TOKEN, "REDIS_PASSWORD": "c0ffee", "REDISCLI_AUTH": "c0ffee"}
    _, server, variables = pod("redis", places, secrets)
    _, *settings = (expanded(argument, variables) for argument in server["args"])
    (*_, ingress), bot, environment = pod("telegram", places, secrets)
    path = ingress["spec"]["rules"][0]["http"]["paths"][0]["path"]
    async with (
        telegram_api() as api,
        redis_server(environment["REDIS_URL"], *settings, "--port", redis.split(":")[1]),
        running(*COMMANDS["bot"], **environment, TELEGRAM_API_URL=api.url),
    ):

        async def ready():
            return '"telegram": true' in await get(health, bot["readinessProbe"]["httpGet"]["path"])

        await until(ready)
        assert "tiji_up" in await get(health, bot["livenessProbe"]["httpGet"]["path"])
        (registered,) = api.sent("setWebhook")
        assert registered["url"] == f"https://{ingress['spec']['rules'][0]['host']}{path}"
        async with aiohttp.request(
            "POST",
            f"http://{webhook}{path}",
            json={"update_id": 1, "message": api.message("/tiji 春天")},
            headers={"X-Telegram-Bot-Api-Secret-Token": registered["secret_token"]},
        ):
            assert (await api.wait(1))[0]["text"].startswith("春")


def test_the_discord_pods_hold_every_shard(config_map):
    given = {"DISCORD_TOKEN": "none", "REDIS_PASSWORD": "c0ffee", "SHARD": "1"}
    (pods,), _, variables = pod("discord", {"/etc/tiji": config_map}, given)
    known = {k.lower(): v for k, v in variables.items() if k.lower() in Environment.model_fields}
    environment = Environment(**known)
    assert environment.discord_shards == f"1/{pods['spec']['replicas']}"
    assert Config.load(environment).workers
