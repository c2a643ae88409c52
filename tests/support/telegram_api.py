"""A Bot API server on loopback that holds every call to Telegram's published schema."""

import asyncio
import json
import os
from collections import Counter
from contextlib import asynccontextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

import pooch
from aiohttp import web

TOKEN = "123456:only-for-tests"
BOT = {"id": 123456, "is_bot": True, "first_name": "tiji", "username": "TijiBot"}
SPEC = "PaulSonOfLars/telegram-bot-api-spec"
COMMIT = "160fd99507e1c7c77e92dc90f5993d724735b51c"
SHA256 = "0950def6a1c900792c3a1d65ab13c1ee76d2f400a761df1aa0e6245e2355070a"
PLAIN = {"String": str, "Integer": int, "Boolean": bool, "Float": int | float, "InputFile": bytes}


@cache
def spec():
    if mirror := os.environ.get("TIJI_SPEC_MIRROR"):
        return json.loads(Path(mirror, SPEC, "api.json").read_bytes())
    address = f"https://raw.githubusercontent.com/{SPEC}/{COMMIT}/api.json"
    return json.loads(Path(pooch.retrieve(address, SHA256)).read_bytes())


def faults(values, fields):
    known = {field["name"]: field for field in fields}
    yield from (f"unknown field {name}" for name in values.keys() - known.keys())
    for name, field in known.items():
        if name not in values:
            yield from [f"missing {name}"] * field["required"]
        elif not any(conforms(values[name], kind) for kind in field["types"]):
            yield f"{name} is not {field['types']}: {values[name]!r}"
    yield from prose_faults(values)


def conforms(value, kind):
    if kind.startswith("Array of "):
        return isinstance(value, list) and all(conforms(item, kind[9:]) for item in value)
    if kind in PLAIN:
        return isinstance(value, PLAIN[kind])
    described = spec()["types"][kind]
    if subtypes := described.get("subtypes"):
        return any(conforms(value, subtype) for subtype in subtypes)
    return isinstance(value, dict) and not any(faults(value, described.get("fields", [])))


def units(text):
    return len(text.encode("utf-16-le")) // 2


def prose_faults(values):
    """The limits that the schema states only in words."""
    text = values.get("text", values.get("message_text"))
    if text is not None and not (text.strip() and units(text) <= 4096):
        yield "text must be 1-4096 characters"
    if any(
        e["offset"] + e["length"] > units(text) or not e["length"]
        for e in values.get("entities", ())
    ):
        yield "an entity is empty or past the text's end"
    if len(values.get("callback_data", "").encode()) > 64:
        yield "callback_data is over 64 bytes"
    if "callback_query_id" in values and units(text or "") > 200:
        yield "a notice is over 200 characters"
    if "command" in values and not 1 <= len(values["description"]) <= 256:
        yield "a description must be 1-256 characters"


class TelegramApi:
    def __init__(self):
        self.url = ""
        self.calls = []
        self.violations = []
        self.refusals = {}  # method: error responses to give before succeeding
        self.admins = set()
        self.attempts = Counter()
        self.files = {}
        self.polling = asyncio.Event()
        self._updates = []
        self._ids = count(1)
        self._changed = asyncio.Condition()

    async def push(self, **update):
        update = {"update_id": next(self._ids), **update}
        assert conforms(update, "Update"), update
        async with self._changed:
            self._updates.append(update)
            self._changed.notify_all()

    def message(self, text, user=1, chat=None, language="en", **more):
        """A private message, or one in the supergroup `chat`."""
        where = {"id": chat, "type": "supergroup"} if chat else {"id": user, "type": "private"}
        sender = {"id": user, "is_bot": False, "first_name": "Ann", "language_code": language}
        fields = {"message_id": next(self._ids), "date": 1, "chat": where, "from": sender}
        return fields | ({"text": text} if text else {}) | more

    def document(self, name, content):
        self.files[id_ := f"file{next(self._ids)}"] = content
        return {"file_id": id_, "file_unique_id": id_, "file_name": name, "file_size": len(content)}

    async def download(self, request):
        return web.Response(body=self.files[request.match_info["path"]])

    def sent(self, *methods):
        return [call for call in self.calls if call["method"] in (methods or ("sendMessage",))]

    async def wait(self, total, *methods):
        """The calls of these methods, once there are `total`."""
        async with asyncio.timeout(60), self._changed:
            await self._changed.wait_for(
                lambda: len(self.sent(*methods)) >= total or self.violations
            )
        assert not self.violations
        return self.sent(*methods)

    async def ask(self, text, **more):
        before = len(self.sent())
        await self.push(message=self.message(text, **more))
        return (await self.wait(before + 1))[before]

    async def handle(self, request):
        if request.match_info["token"] != TOKEN:
            return _error(401, "Unauthorized")
        method = request.match_info["method"]
        fields = spec()["methods"][method].get("fields", [])
        kinds = {field["name"]: field["types"] for field in fields}
        values = {k: _decoded(v, kinds.get(k)) for k, v in (await request.post()).items()}
        self.violations += [f"{method}: {fault}" for fault in faults(values, fields)]
        self.attempts[method] += 1
        if self.refusals.get(method):
            if (refusal := self.refusals[method].pop()) == "drop":
                request.transport.close()
                return web.Response()
            return _error(*refusal)
        result = await self._result(method, values)
        async with self._changed:
            self.calls.append({"method": method, "result": result, **values})
            self._changed.notify_all()
        return web.json_response({"ok": True, "result": result})

    async def _result(self, method, values):
        if method == "getUpdates":
            self.polling.set()
            self._updates = [u for u in self._updates if u["update_id"] >= values.get("offset", 0)]
            with suppress(TimeoutError):
                async with asyncio.timeout(min(values.get("timeout", 0), 0.5)), self._changed:
                    await self._changed.wait_for(lambda: self._updates)
            return self._updates[:100]
        if method == "getFile":
            return dict.fromkeys(("file_id", "file_unique_id", "file_path"), values["file_id"])
        if method == "getChatMember":
            user = {"id": values["user_id"], "is_bot": False, "first_name": "Ann"}
            owner = {"status": "creator", "is_anonymous": False}
            return {"user": user} | (owner if user["id"] in self.admins else {"status": "member"})
        if "Message" in spec()["methods"][method]["returns"] and "chat_id" in values:
            chat = values["chat_id"]
            message = self.message(values.get("text"), chat, chat if chat < 0 else None)
            return message | {
                "from": BOT,
                "message_id": values.get("message_id", message["message_id"]),
            }
        return BOT if method == "getMe" else True


def _decoded(value, kinds):
    if isinstance(value, web.FileField):
        with value.file:
            return value.file.read()
    return value if kinds is None or kinds == ["String"] else json.loads(value)


def _error(code, description, parameters=None):
    body = {"ok": False, "error_code": code, "description": description}
    return web.json_response(body | ({"parameters": parameters} if parameters else {}), status=code)


@asynccontextmanager
async def telegram_api():
    api, application = TelegramApi(), web.Application(client_max_size=10 * 2**20)
    application.router.add_post("/bot{token}/{method}", api.handle)
    application.router.add_get("/file/bot{token}/{path}", api.download)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    api.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield api
    finally:
        await runner.cleanup()
    assert not api.violations
