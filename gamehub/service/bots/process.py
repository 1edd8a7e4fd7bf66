"""The hub's end of one worker process."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionDone
from twisted.internet.protocol import Factory, connectionDone
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver
from twisted.python.failure import Failure

from gamehub.service.bots.messages import Answer, Question
from gamehub.service.bots.timeout import Timeout

GRACE_SECONDS = 10.0
"""How long past its budget a worker may take, starting up included, before it counts as hung."""
REAP_SECONDS = 0.01


class Worker(LineOnlyReceiver):
    """Answers one question at a time. Whatever else it prints goes to the log."""

    delimiter = b"\n"
    _log = Logger()

    def __init__(self, reactor: Any, import_path: Sequence[str]) -> None:
        """Start the process, or raise `OSError`."""
        self._reactor = reactor
        self._answer: Deferred[str | None] | None = None
        self._timeout: Timeout | None = None
        self.alive = True
        self.ended: Deferred[None] = Deferred()
        """Fires once the process has been reaped."""

        ours, theirs = socket.socketpair()
        with ours, theirs:
            # spawnProcess looks at each open descriptor in turn: 30 ms with 15,000 of them,
            # against 3 ms here. The process group takes in any engine that the worker starts.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "gamehub.service.bots.worker"],
                stdin=theirs.fileno(),
                stdout=theirs.fileno(),
                stderr=theirs.fileno(),
                env=os.environ | {"PYTHONPATH": os.pathsep.join(import_path)},
                process_group=0,
            )
            theirs.close()  # Frees the descriptor that adopting needs.
            ours.setblocking(False)
            reactor.adoptStreamConnection(
                ours.fileno(), socket.AF_UNIX, Factory.forProtocol(lambda: self)
            )

    def ask(self, question: Question) -> Deferred[str | None]:
        """Fires with the move, or fails if the worker dies or hangs."""
        self._answer = Deferred()
        self._timeout = Timeout(self._reactor, question.seconds + GRACE_SECONDS, self._hung)
        # The hook is for options in a mapping that is not a dict.
        line = msgspec.json.encode(question, enc_hook=dict)
        self.sendLine(line)  # type: ignore[no-untyped-call]
        return self._answer

    def kill(self) -> None:
        if self.alive:
            self.alive = False
            # Until it is reaped, no other process can have its number.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._reap()

    def lineReceived(self, line: bytes) -> None:
        try:
            move = msgspec.json.decode(line, type=Answer).chosen_move
        except (msgspec.DecodeError, UnicodeDecodeError):
            if line:
                self._log.warn("Bot worker: {line}", line=line.decode(errors="replace"))
        else:
            if answer := self._take_answer():
                answer.callback(move)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._fail(ConnectionDone("the worker ended"))

    def _hung(self) -> None:
        self._fail(TimeoutError("the worker did not answer"))

    def _fail(self, error: Exception) -> None:
        self.kill()
        if answer := self._take_answer():
            answer.errback(error)

    def _take_answer(self) -> Deferred[str | None] | None:
        if self._timeout:
            self._timeout.cancel()
        answer, self._answer, self._timeout = self._answer, None, None
        return answer

    def _reap(self) -> None:
        if self._process.poll() is None:
            self._reactor.callLater(REAP_SECONDS, self._reap)
        else:
            self.ended.callback(None)
