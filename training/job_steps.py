"""A job from chat: train, report and gate, leaving a checkpoint for the admin to publish."""

import shutil
import time

from broker.jobs import CHECKPOINT, Job
from generator.errors import TijiError
from generator.model import Model
from generator.store import Store
from training import building, gate, report
from training.choosing import Order, choose
from training.core.loop import Status
from training.runs import Run


def carry_out(job: Job) -> None:
    ticket, store, noted = job.ticket, Store(), 0.0

    def show(status: Status) -> None:
        nonlocal noted
        if not job.exists:
            raise TijiError("Cancelled.")
        if time.monotonic() - noted > 1:
            job.note(share=status.progress)
            noted = time.monotonic()

    order = Order(name=ticket.model, paths=[job.upload], chat=ticket.chat, private=ticket.for_place)
    run = Run.open(job.folder / "runs", *choose(order, store))
    status = run.train(run.trainer(), ticket.minutes, show)
    findings = report.write(run, ticket.model, store, status)
    built, live = run.folder / building.BUILT, gate.live(store, ticket.model)
    gate.check(run, ticket.model, Model(ticket.model, built), store, force=False)
    shutil.rmtree(job.folder / CHECKPOINT, ignore_errors=True)
    built.rename(job.folder / CHECKPOINT)
    job.note(
        stage="ready",
        losses=tuple(findings.losses),
        samples=tuple(findings.samples[:3]),
        replaces=live.manifest.version if live else "",
    )
