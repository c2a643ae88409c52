"""`/healthz` and Prometheus's `/metrics`."""

import logging
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager

import prometheus_client as prometheus
from aiohttp import web
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.adapters.platform import Platform
from bot.config import host_and_port
from bot.dispatcher import Dispatcher

BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

log = logging.getLogger(__name__)


class Health(Collector):
    def __init__(self, dispatcher: Dispatcher, platforms: Mapping[str, Platform | None]) -> None:
        self.services, self.platforms = dispatcher.services, platforms
        self.registry = registry = prometheus.CollectorRegistry()
        registry.register(self)
        prometheus.ProcessCollector(registry=registry)
        self.requests = prometheus.Counter(
            "tiji_requests", "Requests answered.", ["command", "outcome"], registry=registry
        )
        self.seconds = prometheus.Histogram(
            "tiji_request_seconds",
            "Time to a reply.",
            ["command"],
            registry=registry,
            buckets=BUCKETS,
        )
        dispatcher.observe = self.observe

    def observe(self, command: str, outcome: str, seconds: float) -> None:
        self.requests.labels(command, outcome).inc()
        self.seconds.labels(command).observe(seconds)

    def parts(self) -> dict[str, bool]:
        platforms = {name: bool(p and p.connected) for name, p in self.platforms.items()}
        return platforms | {"redis": self.services.sessions.available}

    def collect(self) -> Iterator[Metric]:
        workers = self.services.workers
        yield GaugeMetricFamily(
            "tiji_queue_depth", "Requests being written or waiting.", workers.in_hand
        )
        up = GaugeMetricFamily("tiji_up", "Whether a part answers.", labels=["part"])
        for part, answers in self.parts().items():
            up.add_metric([part], answers)
        models = GaugeMetricFamily("tiji_model_info", "Models loaded.", labels=["name", "version"])
        for model in workers.library.loaded():
            models.add_metric(model.label.split("@"), 1)
        yield from (up, models)

    async def healthz(self, _: web.Request) -> web.Response:
        """Healthy while any platform is served: a restart mends neither Redis nor the other."""
        parts = self.parts()
        return web.json_response(parts, status=200 if any(map(parts.get, self.platforms)) else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        headers = {"Content-Type": prometheus.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus.generate_latest(self.registry), headers=headers)


@asynccontextmanager
async def serving(
    address: str, dispatcher: Dispatcher, platforms: Mapping[str, Platform | None]
) -> AsyncIterator[None]:
    health, application = Health(dispatcher, platforms), web.Application()
    application.add_routes(
        [web.get("/healthz", health.healthz), web.get("/metrics", health.metrics)]
    )
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, *host_and_port(address)).start()
    except (OSError, OverflowError) as error:
        log.warning("No health endpoint. Set another TIJI_HEALTH_ADDRESS: %s", error)
    try:
        yield
    finally:
        await runner.cleanup()
