"""The service tree."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from twisted.application.internet import TimerService
from twisted.application.service import MultiService
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.logger import ILogObserver

from gamehub.doors.interface import IOptionalDoor, Listening
from gamehub.lobby import EXPIRY_SECONDS, StoreError
from gamehub.net.internals import run_short_ticks, spread_disconnections, use_monotonic_time
from gamehub.service.admin.orders import OrderHandler
from gamehub.service.admin.server import AdminService
from gamehub.service.assembly import build_context, plan_doors
from gamehub.service.backups import BackupService
from gamehub.service.bots import BotPool
from gamehub.service.certificates import REFRESH_SECONDS, Certificates
from gamehub.service.config import Config, as_list
from gamehub.service.errors import StartupError
from gamehub.service.garbage import Collector, promote_all
from gamehub.service.listeners import Listeners, describe
from gamehub.service.logs import WINDOW_SECONDS, Log
from gamehub.service.pairing import ProcessPairer
from gamehub.service.passwords import Argon2Passwords
from gamehub.service.reloading import Reloader
from gamehub.service.status import StatusService
from gamehub.service.systemd import Systemd
from gamehub.store import BadData, CannotOpen, SqliteStore
from gamehub.version import VERSION

SHUTDOWN_GRACE_SECONDS = 3


class HubService(MultiService):
    def __init__(self, reactor: Any, path: Path | None, config: Config, log: Log) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        use_monotonic_time(reactor)
        spread_disconnections(reactor)
        self._reactor = reactor
        self._config = config
        self._log = log
        self._store = store = SqliteStore(Path(config.data_dir))
        bots, passwords = BotPool(reactor, config.bots), Argon2Passwords(reactor)
        pairer = ProcessPairer(reactor)
        self.context = context = build_context(config, reactor, store, bots, passwords, pairer)
        context.lobby.commit.call_soon = run_short_ticks(reactor)
        self._certificates = certificates = Certificates(Path(config.data_dir), config.tls)
        self._listeners = Listeners(reactor, context.network, certificates)
        self._listening: list[Listening] = []
        self._warnings: list[str] = []
        self._systemd = Systemd(reactor, os.environ)
        self._status = StatusService(context)
        self._reloader = Reloader(path, config, context.lobby, log, certificates)
        orders = OrderHandler(context.lobby, self._status, self._reloader)
        admin = AdminService(reactor, orders, store)
        backups = BackupService(reactor, store, config.backups.keep)
        log_window = TimerService(WINDOW_SECONDS, log.end_window)
        renewals = TimerService(REFRESH_SECONDS, certificates.refresh)
        expiry = TimerService(EXPIRY_SECONDS, context.lobby.expire)
        timers = (log_window, expiry, renewals, backups)
        connections, tables = context.network.hang_ups, context.lobby.tables
        collector = Collector(lambda: len(connections) + len(tables) + len(tables.queued))
        for child in (collector, *timers, bots, passwords, pairer, self._status, admin):
            child.setServiceParent(self)  # type: ignore[no-untyped-call]

    def setServiceParent(self, parent: Any) -> None:
        """twistd asks its application for the log observer."""
        super().setServiceParent(parent)  # type: ignore[no-untyped-call]
        parent.setComponent(ILogObserver, self._log)

    def try_store(self) -> None:
        """Call as the hub's final user. The store's lock also covers making the hub's key."""
        self._open_store()
        self._certificates.make_own()
        self._store.close()

    def listen(self) -> list[Listening]:
        """Call before twistd forks and gives up root."""
        self._certificates.load_default()
        for door, endpoints in plan_doors(self._config):
            if endpoints:
                factory = door.open(self.context)
                optional = self._config.listen is None and IOptionalDoor.providedBy(door)
                for endpoint in endpoints:
                    try:
                        listening = self._listeners.listen(door.name, endpoint, factory)
                    except StartupError as error:
                        if not optional:
                            raise
                        self._warnings.append(
                            f"{error}. Give it another port as listen.{door.name}"
                        )
                    else:
                        self.context.listening.append(listening)
        self._listening = self.context.listening + self._listen_for_metrics()
        return self._listening

    def startService(self) -> None:
        sys.excepthook = self._log.log_uncaught
        signal.signal(signal.SIGHUP, lambda *_: self._reactor.callFromThread(self._reload))
        self._open_store()
        super().startService()  # type: ignore[no-untyped-call]
        try:
            self.context.lobby.start()
        except StoreError as error:
            raise StartupError(f"cannot read {self._store.path}: {error}") from None
        promote_all()  # The stored games.
        self._reactor.callWhenRunning(self._announce)

    def stopService(self) -> Deferred[None]:
        return Deferred.fromCoroutine(self._stop())

    def _listen_for_metrics(self) -> list[Listening]:
        if not (endpoints := as_list(self._config.metrics.listen)):
            return []
        from gamehub.service.metrics import metrics_factory  # Slow to import, and seldom used.

        metrics = metrics_factory(self._reactor, self._status)
        return [self._listeners.listen("metrics", each, metrics, gated=False) for each in endpoints]

    def _open_store(self) -> None:
        try:
            self._store.open()
        except CannotOpen as error:
            raise StartupError(str(error), permanent=isinstance(error, BadData)) from None

    def _announce(self) -> None:
        log, folder = self._log.always, self._config.data_dir
        log.info("gamehub {version} keeps its data in {folder}", version=VERSION, folder=folder)
        for certificate in dict.fromkeys(map(str, self._certificates)):
            log.info("{news}", news=certificate)
        for listening in self._listening:
            log.info("{news}", news=describe(listening))
        for warning in self._warnings:
            log.warn("{news}", news=warning)
        self._systemd.ready()

    def _reload(self) -> None:
        with suppress(StartupError):  # It has been logged.
            self._reloader.reload()

    async def _stop(self) -> None:
        self._systemd.stopping()
        await self._listeners.close()
        self.context.lobby.stop()
        network = self.context.network
        deadline = self._reactor.seconds() + SHUTDOWN_GRACE_SECONDS
        for hang_up in list(network.hang_ups):
            hang_up()
        while network.hang_ups and self._reactor.seconds() < deadline:
            await deferLater(self._reactor, 0.02)
        await super().stopService()  # type: ignore[no-untyped-call]
        self._store.close()
        self._log.end_window()
        self._log.always.info("The hub has stopped")
