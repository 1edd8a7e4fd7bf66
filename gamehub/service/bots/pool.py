"""Shares a few worker processes between all the bots, fairly among addresses.

A turn is always answered. If thinking about it fails or would cost the game on time, the answer
is None. Advice is given only while no turn waits.
"""

from typing import Any

from twisted.application.service import Service
from twisted.internet.defer import Deferred, DeferredList
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from gamehub.games.interface import IGame, IPosition
from gamehub.games.search import accepts_draw
from gamehub.lobby import BotTurn, IBots
from gamehub.service.bots.messages import Answer, Question
from gamehub.service.bots.settings import BotSettings
from gamehub.service.fair_queue import FairQueue
from gamehub.service.workers.process import Program, Worker, import_path
from gamehub.service.workers.timeout import Timeout

THINKING_SHARE = 1 / 30
"""Of the time on a bot's clock, how much one move may be thought about."""
WAITING_SHARE = 1 / 4
"""And how much it may take in all, queueing included."""
ADVICE_SECONDS = 0.3
"""A worker cannot be interrupted, so a turn may have to wait this long."""
ADVICE_WAIT_SECONDS = 5
GRACE_SECONDS = 10.0
"""How long past its budget a worker may take, starting up included, before it counts as hung."""

_PROGRAM = Program("Bot worker", "gamehub.service.bots.worker", Answer)


class _Job:
    def __init__(self, turn: BotTurn, clock: IReactorTime, queue: "FairQueue[_Job]"):
        self.turn = turn
        self.result: Deferred[str | None] = Deferred(lambda _: self.drop())
        self._clock = clock
        self._queue = queue
        self._deadline: Timeout | None = None
        self._wanted = True

    def give_up_in(self, seconds: float) -> None:
        self.clear_deadline()
        self._deadline = Timeout(self._clock, seconds, lambda: self.finish(None))

    def finish(self, move: str | None) -> None:
        if self._wanted:
            self.drop()
            self.result.callback(move if move in self.turn.choices else None)

    def drop(self) -> None:
        self._wanted = False
        self._queue.discard(self)
        self.clear_deadline()

    def clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


@implementer(IBots)
class BotPool(Service):
    """Turns wait while the service is not running, so that stopping the hub spoils no game."""

    _log = Logger()

    def __init__(self, reactor: Any, settings: BotSettings) -> None:
        self._reactor = reactor
        self._settings = settings
        self._import_path = import_path()
        self._queue: FairQueue[_Job] = FairQueue()
        self._advice: FairQueue[_Job] = FairQueue()
        self._workers: dict[Worker[Answer], _Job | None] = {}

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        self._dispatch()

    def stopService(self) -> Deferred[Any]:
        super().stopService()  # type: ignore[no-untyped-call]
        for job in [*self._queue, *self._advice, *filter(None, self._workers.values())]:
            job.drop()
        workers = list(self._workers)
        for worker in workers:
            worker.kill()
        return DeferredList([worker.ended for worker in workers])

    def choose(self, turn: BotTurn) -> Deferred[str | None]:
        job = _Job(turn, self._reactor, self._queue)
        self._queue.add(turn.site, job)
        if self.running and turn.seconds_left is not None:
            job.give_up_in(max(0, turn.seconds_left * WAITING_SHARE))
        self._dispatch()
        return job.result

    def advise(self, turn: BotTurn) -> Deferred[str | None]:
        job = _Job(turn, self._reactor, self._advice)
        self._advice.add(turn.site, job)
        job.give_up_in(ADVICE_WAIT_SECONDS)
        self._dispatch()
        return job.result

    def accepts_draw(self, game: IGame, position: IPosition, seat: int, plies: int) -> bool:
        return accepts_draw(game, position, seat, plies)

    def _dispatch(self) -> None:
        while self.running and (self._queue or self._advice):
            try:
                worker = self._free_worker()
            except OSError as error:
                self._log.error("Cannot start a bot worker: {error}", error=error)
                if not self._workers:
                    for job in self._queue:
                        job.give_up_in(0)
                return
            if worker is None:
                return
            if self._queue:
                self._ask_for_move(worker, self._queue.pop())
            else:
                self._ask_for_advice(worker, self._advice.pop())

    def _ask_for_advice(self, worker: Worker[Answer], job: _Job) -> None:
        job.clear_deadline()
        self._advice.charge(job.turn.site)
        budget = min(ADVICE_SECONDS, self._settings.seconds)
        self._ask(worker, job, budget).addCallback(self._answered, worker, job)

    def _ask_for_move(self, worker: Worker[Answer], job: _Job) -> None:
        """A round of the queue takes about the usual time for one move.

        Each address has an equal quantum of it, which it divides among its own turns.
        """
        turn, settings, queue = job.turn, self._settings, self._queue
        quantum = settings.seconds / (1 + queue.count_other_sites(turn.site) / settings.workers)
        budget = quantum / (1 + queue.count(turn.site) / settings.workers)
        if turn.seconds_left is not None:
            budget = min(budget, max(0, turn.seconds_left * THINKING_SHARE))
        queue.charge(turn.site, budget / quantum)
        due = self._reactor.seconds() + budget

        def answered(answer: Answer | None) -> None:
            # Replaying a game and the least search can take many times a small budget.
            queue.charge(turn.site, max(0, self._reactor.seconds() - due) / quantum)
            self._answered(answer, worker, job)

        self._ask(worker, job, budget).addCallback(answered)

    def _ask(self, worker: Worker[Answer], job: _Job, seconds: float) -> Deferred[Answer | None]:
        self._workers[worker] = job
        question = Question(job.turn, seconds, self._settings.uci_engine)
        return worker.ask(question, seconds + GRACE_SECONDS).addErrback(self._failed)

    def _answered(self, answer: Answer | None, worker: Worker[Answer], job: _Job) -> None:
        if worker in self._workers:
            self._workers[worker] = None
        job.finish(answer.chosen_move if answer else None)
        self._dispatch()

    def _free_worker(self) -> Worker[Answer] | None:
        for worker, job in self._workers.items():
            if worker.alive and job is None:
                return worker
        if len(self._workers) >= self._settings.workers:
            return None
        worker = Worker(self._reactor, _PROGRAM, self._import_path)
        self._workers[worker] = None
        worker.ended.addCallback(lambda _: self._forget(worker))
        return worker

    def _failed(self, failure: Failure) -> None:
        if self.running:
            self._log.error("A bot worker crashed or hung: {error!r}", error=failure.value)

    def _forget(self, worker: Worker[Answer]) -> None:
        del self._workers[worker]
        self._dispatch()
