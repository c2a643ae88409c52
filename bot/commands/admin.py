"""`/models`, `/rollback` and `/status`, and who may use them."""

import asyncio
import hashlib

from bot.commands.call import Call
from bot.messages import Reply
from bot.state.profile import group_owner
from bot.state.sessions import StorageError
from broker import jobs
from generator import InputError, registry
from generator.checkpoint import Checkpoint


def own_model(call: Call) -> str:
    """The name of the model that belongs to this chat or server."""
    place = call.profile.former_id or call.caller.group
    return f"chat-{hashlib.sha256(place.encode()).hexdigest()[:10]}"


async def permitted(call: Call, name: str | None = None) -> str:
    """The model that the caller means, once it is known that they may change it."""
    name = name or str(call.options.get("model", own_model(call)))
    if not call.services.sessions.available:
        raise StorageError
    if not call.by_operator:
        if not (call.services.config.training.group_admins and await call.caller.manages()):
            raise InputError(t"Only this bot’s operators can do that.")
        if name != own_model(call) or "audience" in call.options:
            raise InputError(t"A group’s admins can change only the group’s own model.")
    return name


def audience_of(call: Call) -> tuple[str, ...]:
    return tuple(str(call.options.get("audience", "")).replace(",", " ").split())


async def use_here(call: Call, name: str) -> None:
    owner = group_owner(call.caller.group) if call.caller.in_group else call.caller.user
    await call.services.sessions.change(owner, {"model": name})


async def models(call: Call) -> Reply:
    name, store = await permitted(call), call.services.workers.library.store
    if call.text in ("delete", "erase"):
        return await _delete(call, name)
    if call.text:
        raise InputError(t"/models takes only “delete”.")
    if audience := audience_of(call):
        call.services.workers.library.must_exist(name)
        await asyncio.to_thread(registry.set_audience, store, name, audience)
    return Reply.of(*await asyncio.to_thread(_listing, call))


async def _delete(call: Call, name: str) -> Reply:
    library = call.services.workers.library
    library.must_exist(name)
    if call.text == "delete":
        asked = (
            t"This erases {name} and its text for good. To go on, send: /models erase model={name}"
        )
        return Reply.of(call.say(asked))
    await asyncio.to_thread(jobs.delete_model, library.store, name)
    if call.profile.setting("model") == name:
        await use_here(call, "")
    return Reply.of(call.say(t"{name} is erased."))


def _listing(call: Call) -> list[str]:
    """In a group, even an operator is shown only what the group may see."""
    library, alone = call.services.workers.library, call.by_operator and not call.caller.in_group
    lines = []
    for name in library.store.names() if alone else library.names(call.ids):
        live, *earlier = (Checkpoint(folder).manifest for folder in library.store.versions(name))
        scores = [f"{m.version} ({m.scores['perplexity']:.1f})" for m in (live, *earlier)]
        lines.append(f"{name}: {' ← '.join(scores)}")
        if alone and not live.serves(()):
            lines.append(f"  audience={','.join(live.audience)}")
    return [call.say(t"Models, the live version first, with perplexity on its own text:"), *lines]


async def rollback(call: Call) -> Reply:
    name, library = await permitted(call, call.text), call.services.workers.library
    library.must_exist(name)
    version = await asyncio.to_thread(registry.rollback, library.store, name)
    return Reply.of(call.say(t"{name} {version} is live."))


async def status(call: Call) -> Reply:
    await permitted(call)
    say, services = call.say, call.services
    trainers = await services.trainers.count() if services.trainers else 0
    everything = call.by_operator and not call.caller.in_group
    found = await asyncio.to_thread(jobs.current)
    shown = [job for job in found if everything or job.ticket.place == call.caller.group][:5]
    lines = [
        say(t"Requests in hand: {services.workers.in_hand}"),
        say(t"Training workers: {trainers}"),
        say(t"Training jobs: {len(shown)}"),
    ]
    buttons = [[call.button(job.ticket.model, "train show", job.id)] for job in shown]
    return Reply(Reply.of(*lines).spans, buttons=buttons)
