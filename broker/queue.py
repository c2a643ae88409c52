"""The rq queue. It holds JSON, so nothing that comes out of Redis is unpickled."""

import rq
from redis import Redis
from rq.serializers import JSONSerializer

from broker.jobs import LIFETIME, Job

NAME = "tiji"
# rq leaves these without an expiry.
INDEXES = (
    "rq:queues",
    "rq:workers",
    f"rq:queue:{NAME}:intermediate",
    *(f"rq:{kind}:{NAME}" for kind in "queue workers wip failed".split()),
)


class Queue:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.rq = rq.Queue(NAME, redis, serializer=JSONSerializer)

    def submit(self, job: Job) -> None:
        """A job that is queued twice still runs once."""
        job.note(stage="queued")
        self.rq.enqueue(
            "training.worker.run",
            job.id,
            job_timeout=-1,
            ttl=LIFETIME,
            result_ttl=0,
            failure_ttl=3600,
        )
        self.renew()

    def workers(self) -> int:
        return len(rq.Worker.all(queue=self.rq, serializer=JSONSerializer))

    def renew(self) -> None:
        with self.redis.pipeline() as batch:
            for key in INDEXES:
                batch.expire(key, LIFETIME)
            batch.execute()
