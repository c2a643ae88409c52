"""The worker by itself. tests/bot/test_admin.py drives one from chat."""

import os

import rq
from redis import Redis
from rq.serializers import JSONSerializer

from broker.jobs import Job, Ticket
from broker.queue import NAME, Queue
from tests.support.processes import running
from tests.support.waiting import until
from training import worker


async def test_a_worker_has_the_lowest_priority(dispatcher, redis_url):
    async with running("tiji-train", "worker", REDIS_URL=redis_url) as process:
        await until(dispatcher.services.trainers.count)
        assert os.getpriority(os.PRIO_PROCESS, process.pid) == 19
        process.kill()  # on a busy machine, it would get no time in which to stop


def test_a_job_that_kills_each_worker_is_reported():
    ticket = Ticket(
        model="mine", owner="a", place="b", for_place=False, audience=(), chat=None, minutes=1
    )
    job = Job.create(ticket, "poems.txt", b"")
    job.note(stage="running", attempts=worker.ATTEMPTS)
    assert job.progress().stage == "stalled"
    worker.run(job.id)
    assert (job.progress().stage, "died each time" in job.progress().error) == ("failed", True)


async def test_a_worker_is_counted_again_after_redis_restarts_empty(redis, redis_url):
    with Redis.from_url(redis_url) as client:
        queue = Queue(client)
        alive = worker.Worker([queue.rq], serializer=JSONSerializer)
        alive.register_birth()
        client.flushall()
        rq.Queue(NAME, client).enqueue("training.worker.run", "a job that is not JSON")
        alive.heartbeat()
        assert queue.workers() == 0
        alive.run_maintenance_tasks()
        assert queue.workers() == 1
