"""Prometheus metrics. No label holds anything that a client sent."""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yomiwake.serving.batching import Lane
from yomiwake.serving.drift import Drift
from yomiwake.serving.model import ServedModel

_SECONDS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)
_CLIENT_GONE = 499
"""As nginx records a request whose client left before the answer."""


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter("yomiwake_requests", "Requests answered", ["route", "status"], registry=registry)
        self.seconds = Histogram(
            "yomiwake_request_seconds", "Time to answer, queue included", ["route"], buckets=_SECONDS, registry=registry
        )
        self.batches = Histogram(
            "yomiwake_batch_requests", "Requests in a batch", buckets=(1, 2, 4, 8, 16, 32, 64, 128), registry=registry
        )
        self.characters = Counter("yomiwake_characters", "Characters analysed", registry=registry)
        self.reloads = Counter("yomiwake_reloads", "Attempts to reload the model", ["outcome"], registry=registry)
        self.drift = Drift()
        registry.register(self.drift)


class State(Collector):
    """Reads the model and the queues when the metrics are scraped."""

    def __init__(self, model: ServedModel, lanes: Iterable[Lane]) -> None:
        self._model, self._lanes = model, list(lanes)

    def collect(self) -> Iterator[Metric]:
        info = self._model.current.info
        labels = {"digest": info.digest, "version": info.version or "", "kind": info.kind, "device": info.device}
        yield InfoMetricFamily("yomiwake_model", "The model in service", value=labels)
        queues = GaugeMetricFamily("yomiwake_queued_requests", "Requests not yet sent in full", labels=["size"])
        for lane in self._lanes:
            queues.add_metric([lane.name], lane.load)
        yield queues


class Workers(Collector):
    """The ``process_*`` metrics leave the workers out, so on Linux these give theirs."""

    def __init__(self, pids: Callable[[], list[int]]) -> None:
        self._pids = pids

    def collect(self) -> Iterator[Metric]:
        pids = list(map(str, self._pids()))
        yield GaugeMetricFamily("yomiwake_workers", "Worker processes that are ready", len(pids))
        families: dict[str, CounterMetricFamily | GaugeMetricFamily] = {
            "process_cpu_seconds": CounterMetricFamily(
                "yomiwake_worker_cpu_seconds", "User and system time", labels=["pid"]
            ),
            "process_resident_memory_bytes": GaugeMetricFamily(
                "yomiwake_worker_resident_memory_bytes", "Shared pages included", labels=["pid"]
            ),
        }
        for pid in pids:
            for metric in ProcessCollector(pid=partial(str, pid), registry=None).collect():
                if metric.name in families:
                    families[metric.name].add_metric([pid], metric.samples[0].value)
        yield from families.values()


class Measured:
    """Middleware that counts and times requests by route."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        start, status = time.perf_counter(), _CLIENT_GONE

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting_status)
        except Exception:
            status = 500
            raise
        finally:
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.requests.labels(route, status).inc()
            self._metrics.seconds.labels(route).observe(time.perf_counter() - start)
