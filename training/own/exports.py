"""The JSON of Telegram Desktop and of DiscordChatExporter."""

from typing import Any

from training.own import messages
from training.own.harvest import FormatError, Harvest
from training.own.messages import Message

type Json = dict[str, Any]

IDENTIFYING = {"link", "mention", "mention_name", "email", "phone", "bank_card", "spoiler"}


def is_export(data: Json) -> bool:
    return "chats" in data or ("messages" in data and not data.keys().isdisjoint({"id", "guild"}))


def read(data: Json, harvest: Harvest) -> None:
    try:
        if "guild" in data:
            found = [_discord(message) for message in data["messages"]]
        else:
            chat = _chosen(data, harvest.chat)
            found = [_telegram(message, chat) for message in chat["messages"]]
        messages.keep(found, harvest)
    except (KeyError, TypeError, AttributeError) as error:
        raise FormatError(f"This chat export is damaged ({error!r}). Export it again.") from error


def _chosen(data: Json, wanted: str | None) -> Json:
    if "messages" in data:
        return data
    chats: list[Json] = [*data["chats"]["list"], *data.get("left_chats", {}).get("list", [])]
    fitting = [c for c in chats if wanted in (None, c.get("name"), str(c["id"]))]
    if len(fitting) == 1:
        return fitting[0]
    listed = "; ".join(f"{c.get('name') or c['type']} ({c['id']})" for c in (fitting or chats)[:30])
    raise FormatError(f"Which chat? Give its name or id with --chat. The export has: {listed}")


def _telegram(message: Json, chat: Json) -> Message:
    text, sender = message.get("text", ""), message.get("from_id", "")
    parts = [text] if isinstance(text, str) else text
    kept = (
        p if isinstance(p, str) else " " if p["type"] in IDENTIFYING else p["text"] for p in parts
    )
    is_bot = chat.get("type") == "bot_chat" and sender == f"user{chat['id']}"
    reason = ""
    if message["type"] != "message":
        reason = "service message"
    elif is_bot or "via_bot" in message or "inline_bot_buttons" in message:
        reason = "bot reply"
    elif "forwarded_from" in message:
        reason = "forwarded message"
    name = message.get("from") or ""
    return Message(
        "".join(kept), name or sender, reason, message.get("id"), message.get("reply_to_message_id")
    )


def _discord(message: Json) -> Message:
    text = message["content"]
    names = (u.get(key) for u in message.get("mentions", ()) for key in ("nickname", "name"))
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = text.replace(f"@{name}", " ")
    spoken = message["type"] in ("Default", "Reply")
    reason = "bot reply" if message["author"].get("isBot") else "" if spoken else "service message"
    return Message(text, reason=reason)
