"""Pairs each Swiss round in a process of its own, which gives its memory back when it ends."""

from collections.abc import Mapping
from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredList, DeferredSemaphore
from twisted.internet.error import ConnectionDone
from twisted.logger import Logger
from zope.interface import implementer

from gamehub.service.pairing.messages import Answer, Question
from gamehub.service.workers.process import Program, Worker, import_path
from gamehub.tournaments.pairing import (
    Bye,
    Crosstable,
    IPairer,
    NoLegalPairing,
    PairingFailed,
    Round,
    SwissRules,
    pair_swiss,
)

MAX_CPU_SECONDS = 20.0
"""Counted in CPU time, so that a busy machine does not change who meets whom."""
MAX_SECONDS = 120.0
"""For a worker that is stuck."""
MAX_DUTCH_PLAYERS = 1200
"""Its time and memory grow with the square of the field: 400 MB for 1,000."""
MAX_WORKERS = 2
"""With two, one large tournament holds up no other."""

_PROGRAM = Program("Pairing worker", "gamehub.service.pairing.worker", Answer)


@implementer(IPairer)
class ProcessPairer(Service):
    """Once stopped it answers nothing, so that stopping the hub spoils no tournament."""

    _log = Logger()

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._import_path = import_path()
        self._slots = DeferredSemaphore(MAX_WORKERS)
        self._workers: set[Worker[Answer]] = set()
        self._stopped = False

    def stopService(self) -> Deferred[Any]:
        super().stopService()  # type: ignore[no-untyped-call]
        self._stopped = True
        workers = list(self._workers)
        for worker in workers:
            worker.kill()
        return DeferredList([worker.ended for worker in workers])

    def pair(self, table: Crosstable, byes: Mapping[int, Bye]) -> Deferred[Round]:
        return Deferred.fromCoroutine(self._pair(table, dict(byes)))

    async def _pair(self, table: Crosstable, byes: Mapping[int, Bye]) -> Round:
        if not table.rounds:
            return pair_swiss(table, byes)  # No more than a sort.
        too_many = len(table.entrants) > MAX_DUTCH_PLAYERS
        attempts = [SwissRules.MONRAD] if too_many else [SwissRules.DUTCH, SwissRules.MONRAD]
        async with self._slots:
            for rules in attempts:
                await self._wait_if_stopped()
                try:
                    answer = await self._ask(Question(table, byes, rules, MAX_CPU_SECONDS))
                except (OSError, ConnectionDone) as error:
                    await self._wait_if_stopped()
                    self._log.error(
                        "Cannot pair round {number} of {players} players as {rules}: {error!r}",
                        number=len(table.rounds) + 1,
                        players=len(table.entrants),
                        rules=rules.title(),
                        error=error,
                    )
                    continue
                if answer.round:
                    return answer.round
                if rules is SwissRules.DUTCH:  # Only its search is exhaustive.
                    raise NoLegalPairing
        raise PairingFailed

    async def _ask(self, question: Question) -> Answer:
        worker = Worker(self._reactor, _PROGRAM, self._import_path)
        self._workers.add(worker)
        worker.ended.addCallback(lambda _: self._workers.remove(worker))
        try:
            return await worker.ask(question, MAX_SECONDS)
        finally:
            worker.kill()

    async def _wait_if_stopped(self) -> None:
        if self._stopped:
            await Deferred()
