"""`tiji-train worker`: runs the queued jobs, each in a process of its own."""

import logging
import os
from contextlib import suppress
from importlib.util import find_spec

import rq
from filelock import Timeout
from redis import Redis, RedisError
from rq.exceptions import DeserializationError
from rq.serializers import JSONSerializer
from rq.worker_registration import register

from broker import jobs, server
from broker.jobs import Job
from broker.queue import Queue
from generator.errors import TijiError

ATTEMPTS = 3
HEARTBEAT = 30  # seconds; rq forgets a killed worker a minute after it misses one

log = logging.getLogger(__name__)


class Worker(rq.Worker):
    def subscribe(self) -> None:
        """Nothing sends rq's commands, and their listener can hold up a stop for a minute."""

    def run_maintenance_tasks(self) -> None:
        """At the start and then now and again, takes up what a dead worker left."""
        super().run_maintenance_tasks()  # type: ignore[no-untyped-call]
        register(self)  # a Redis that restarted empty has forgotten it
        queue, waiting = Queue(self.connection), set()
        for queued in queue.rq.get_jobs():
            with suppress(DeserializationError):  # not ours; it fails when its turn comes
                waiting.add(queued.args[0])
        for job in jobs.current():
            if job.progress().stage in ("stalled", "queued") and job.id not in waiting:
                queue.submit(job)
        queue.renew()


def serve() -> None:
    if not find_spec("torch"):
        raise ModuleNotFoundError(name="torch")
    os.nice(19)
    # One core is left for replies. torch is first imported in the job's process, and reads this.
    os.environ.setdefault("OMP_NUM_THREADS", str(max(1, (os.process_cpu_count() or 1) - 1)))
    with server.address(os.environ.get("REDIS_URL")) as url:
        try:
            queue = Queue(Redis.from_url(url))
            worker = Worker(
                [queue.rq],
                serializer=JSONSerializer,
                worker_ttl=HEARTBEAT,
                maintenance_interval=HEARTBEAT // 3,
            )
            worker.work()
        except (ValueError, RedisError) as error:
            raise server.unusable(error) from None


def run(id_: str) -> None:
    if queued := rq.get_current_job():  # rq leaves a running job's key with no expiry
        queued.connection.expire(queued.key, jobs.LIFETIME)
    if not (job := Job.find(id_)):
        return
    try:
        with job.lock():
            if (progress := job.progress()).stage not in ("ready", "failed"):
                _attempt(job, progress.attempts + 1)
    except Timeout:  # another worker has it
        return
    if not job.exists:
        job.discard()


def _attempt(job: Job, number: int) -> None:
    try:
        if number > ATTEMPTS:
            raise TijiError("The worker died each time it tried. It may be short of memory.")
        job.note(stage="running", attempts=number)
        from training import job_steps

        job_steps.carry_out(job)
    except TijiError as error:
        told = str(error).replace(f"{job.folder}{os.sep}", "").replace("with --chat", "as export=…")
        job.note(stage="failed", error=told)
    except Exception:
        log.exception("Job %s failed", job.id)
        job.note(stage="failed", error="An internal error. The worker's log has the details.")
