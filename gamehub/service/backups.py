"""When the daily backup is made."""

import time
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import Deferred, succeed
from twisted.internet.threads import deferToThreadPool
from twisted.logger import Logger

from gamehub.lobby import StoreError
from gamehub.store import SqliteStore, back_up_daily

# The first check waits too, which leaves the disk to the players who return after a restart.
CHECK_SECONDS = 600


class BackupService(Service):
    """It must stop before the store closes."""

    _log = Logger()

    def __init__(
        self,
        reactor: Any,
        store: SqliteStore,
        keep: int,
        wall_time: Callable[[], float] = time.time,
    ) -> None:
        self._reactor = reactor
        self._store = store
        self._keep = keep
        self._wall_time = wall_time
        self._attempt: Deferred[None] = succeed(None)
        self._failed_on: date | None = None

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        self._timer = self._reactor.callLater(CHECK_SECONDS, self._check)

    def stopService(self) -> Deferred[None]:
        super().stopService()  # type: ignore[no-untyped-call]
        self._timer.cancel()
        return self._attempt

    def _check(self) -> None:
        self._timer = self._reactor.callLater(CHECK_SECONDS, self._check)
        if self._keep and self._attempt.called:
            self._attempt = Deferred.fromCoroutine(self._back_up())

    async def _back_up(self) -> None:
        today = datetime.fromtimestamp(self._wall_time(), UTC).date()
        if today == self._failed_on:  # Another try could mean copying a damaged database again.
            return
        pool = self._reactor.getThreadPool()
        try:
            made = await deferToThreadPool(
                self._reactor, pool, back_up_daily, self._store, today, self._keep
            )
        except StoreError as error:
            self._failed_on = today
            self._log.warn("There is no backup for today: {why}", why=str(error))
        else:
            if made:
                self._log.info("Made the backup {path}", path=str(made))
