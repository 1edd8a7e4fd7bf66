"""The listener for Prometheus and for health checks."""

from collections.abc import Iterator

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector
from prometheus_client import generate_latest as exposition
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from twisted.internet.interfaces import IAddress, IProtocolFactory, IReactorTime
from twisted.protocols.policies import ProtocolWrapper, WrappingFactory
from twisted.web import http
from twisted.web.resource import Resource
from twisted.web.server import Request, Site

from gamehub.service.status import StatusService

IDLE_SECONDS = 10
# Well within the descriptors that the doors leave spare.
MAX_CONNECTIONS = 16


def metrics_factory(clock: IReactorTime, status: StatusService) -> IProtocolFactory:
    site = Site(_Pages(status), timeout=IDLE_SECONDS, reactor=clock)
    return _CappedFactory(site)  # type: ignore[no-untyped-call]


class _StatusCollector(Collector):
    def __init__(self, status: StatusService) -> None:
        self._status = status

    def collect(self) -> Iterator[Metric]:
        status = self._status.status()
        for name, meaning, value in (
            ("players", "Players online.", status.players),
            ("connection_capacity", "The most connections that are let in.", status.capacity),
            ("reactor_lag_seconds", "The worst in the last minute.", status.lag_seconds),
            ("storage_works", "0 while games wait for the disk.", status.storage_works),
        ):
            yield GaugeMetricFamily(f"gamehub_{name}", meaning, value)
        yield CounterMetricFamily("gamehub_moves", "Moves made.", status.moves)
        for kind, name, meaning, label, values in (
            (GaugeMetricFamily, "connections", "Open connections.", "door", status.connections),
            (GaugeMetricFamily, "tables", "Tables.", "state", status.tables),
            (CounterMetricFamily, "drops", "Connections ended by the hub.", "reason", status.drops),
        ):
            family = kind(f"gamehub_{name}", meaning, labels=[label])
            for key, count in values.items():
                family.add_metric([key], count)
            yield family


class _Pages(Resource):
    isLeaf = True

    def __init__(self, status: StatusService) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._status = status
        self._registry = CollectorRegistry()
        self._registry.register(_StatusCollector(status))
        ProcessCollector(registry=self._registry)

    def render_GET(self, request: Request) -> bytes:
        if request.path == b"/metrics":
            request.setHeader("content-type", CONTENT_TYPE_LATEST)
            return exposition(self._registry)
        request.setHeader("content-type", "text/plain; charset=utf-8")
        if request.path != b"/health":
            request.setResponseCode(http.NOT_FOUND)
            return b"There are /metrics and /health.\n"
        if not self._status.healthy:
            request.setResponseCode(http.SERVICE_UNAVAILABLE)
            return b"The hub cannot write to its disk.\n"
        return b"ok\n"


class _CappedFactory(WrappingFactory[ProtocolWrapper]):
    noisy = False

    def buildProtocol(self, addr: IAddress | None) -> ProtocolWrapper | None:  # type: ignore[override]
        return super().buildProtocol(addr) if len(self.protocols) < MAX_CONNECTIONS else None
