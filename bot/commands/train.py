"""`/train`: a file in, one progress message, and buttons to publish or discard the result."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.commands import admin
from bot.commands.call import Call
from bot.messages import Effect, Reply
from broker import jobs
from broker.jobs import Job, Progress, Ticket
from generator import InputError, registry
from generator.checkpoint import Checkpoint, Manifest
from generator.store import Store, checked_name

if TYPE_CHECKING:
    from bot.state.trainers import Trainers

MAX_UPLOAD = 20  # megabytes: the most that Telegram hands to a bot
POLL = 3.0  # seconds; a group takes twenty messages or edits a minute
BAR = 10


async def train(call: Call) -> Reply:
    if call.upload or call.text not in ("show", "cancel", "resume", "publish"):
        return await _start(call)
    await admin.permitted(call)
    job = await _job(call)
    stage = job.progress().stage
    if call.text == "cancel":
        await asyncio.to_thread(job.discard)
        reply = Reply.of(call.say(t"Discarded, and the file is erased."))
    elif call.text == "publish" and stage == "ready":
        reply = await _publish(call, job)
    else:
        if call.text == "resume" and stage in ("stalled", "queued"):
            await (await _trainers(call)).submit(job)
        reply = _followed(call, job)
    return replace(reply, effect=Effect.EDIT) if call.press else reply


async def _start(call: Call) -> Reply:
    name, upload = checked_name(await admin.permitted(call)), call.upload
    trainers, audience = await _trainers(call), admin.audience_of(call)
    if not upload:
        raise InputError(t"Attach a file of poems or lyrics, or a chat export, to /train.")
    if upload.size > MAX_UPLOAD * 2**20:
        raise InputError(t"The limit for an upload is {MAX_UPLOAD} MB. tiji-train takes more.")
    for_place = name == admin.own_model(call)
    if audience:
        registry.checked_audience(call.services.workers.library.store, name, audience)
    ticket = Ticket(
        model=name,
        owner=call.caller.user,
        place=call.caller.group,
        for_place=for_place,
        audience=audience or (call.caller.group,) * for_place,
        chat=call.options.get("export"),
        minutes=call.services.config.training.minutes,
    )
    await asyncio.to_thread(_make_room, name)
    job = await asyncio.to_thread(Job.create, ticket, upload.name, await upload.fetch())
    await call.services.sessions.remember(call.caller.user, {f"job:{call.caller.chat}": job.id})
    await trainers.submit(job)
    return _followed(call, job)


def _make_room(name: str) -> None:
    """A model has one job at a time."""
    for job in jobs.current():
        if job.ticket.model == name:
            if job.progress().stage != "failed":
                raise InputError(t"{name} has a job already. Publish or discard it first: /status")
            job.discard()


async def _trainers(call: Call) -> Trainers:
    if (trainers := call.services.trainers) and await trainers.count():
        return trainers
    raise InputError(t"No training worker is running. Beside `tiji run`, start: tiji-train worker")


async def _job(call: Call) -> Job:
    caller = call.caller
    last = await call.services.sessions.recall(caller.user, f"job:{caller.chat}")
    job = Job.find(call.press.take if call.press else last or "")
    if not job or not (call.by_operator or job.ticket.place == caller.group):
        raise InputError(t"That job is over, or there is none.")
    await admin.permitted(call, job.ticket.model)
    return job


async def _publish(call: Call, job: Job) -> Reply:
    name = job.ticket.model
    manifest = await asyncio.to_thread(_install, call.services.workers.library.store, job)
    lines = [t"{name} {manifest.version} is live."]
    if job.ticket.for_place and job.ticket.place == call.caller.group:
        await admin.use_here(call, name)
        lines.append(t"This chat now writes with it.")
    if not manifest.audience:
        lines.append(t"It serves no one yet. Name who: /models model={name} audience=ID")
    return Reply.of(*map(call.say, lines))


def _install(store: Store, job: Job) -> Manifest:
    name = job.ticket.model
    with registry.lock(store, name):
        if not job.exists:
            raise InputError(t"That job is over, or there is none.")
        live = [Checkpoint(folder).manifest.version for folder in store.versions(name)[:1]]
        if "".join(live) != job.progress().replaces:
            raise InputError(t"{name} has changed since this was scored. Train it again.")
        manifest = registry.install(
            store, name, job.folder / jobs.CHECKPOINT, job.ticket.audience or None
        )
        job.discard()
    return manifest


def _followed(call: Call, job: Job) -> Reply:
    async def sequels(shown: Reply) -> AsyncIterator[Reply]:
        while progress.stage not in ("ready", "failed") and job.exists:
            await asyncio.sleep(POLL)
            now = job.progress()
            if job.exists and (reply := _shown(call, job, now)) != shown:
                yield (shown := reply)
            if now.stage in ("ready", "failed"):
                return

    progress = job.progress()
    first = _shown(call, job, progress)
    return replace(first, sequels=sequels(first))


def _shown(call: Call, job: Job, progress: Progress) -> Reply:
    say, name, done = call.say, job.ticket.model, int(progress.share * BAR)
    keys = [(t"Refresh", "show"), (t"Cancel", "cancel")]
    match progress.stage:
        case "queued":
            lines = [say(t"{name} is waiting for a worker.")]
        case "running":
            lines = [say(t"Training {name}…"), "▰" * done + "▱" * (BAR - done)]
        case "stalled":
            lines = [say(t"The worker stopped. {name} resumes when one starts: tiji-train worker")]
            keys[0] = (t"Resume", "resume")
        case "failed":
            lines, keys = (
                [say(t"{name} was not trained."), progress.error],
                [(t"Discard", "cancel")],
            )
        case "ready":
            ours, theirs = (f"{loss:.2f}" for loss in progress.losses[:2])
            lines = [say(t"{name} is ready. Its loss on held-out text is {ours}; lower is better.")]
            if rival := progress.losses[2]:
                lines.append(say(t"That of {rival} is {theirs}."))
            lines += (f"\n{sample[:400]}" for sample in progress.samples)
            keys = [(t"Publish", "publish"), (t"Discard", "cancel")]
    buttons = [call.button(say(label), f"train {action}", job.id) for label, action in keys]
    return replace(
        Reply.of(*lines), buttons=[buttons], facts={"job": job.id, "stage": progress.stage}
    )
