"""The hub's end of one worker process."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
from twisted.internet.defer import Deferred
from twisted.internet.error import ConnectionDone
from twisted.internet.protocol import Factory, connectionDone
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver
from twisted.python.failure import Failure

from gamehub.service.workers.timeout import Timeout

REAP_SECONDS = 0.01

A = TypeVar("A")


@dataclass(frozen=True, slots=True)
class Program(Generic[A]):
    title: str
    """For the log."""
    module: str
    answer_type: type[A]


def import_path() -> list[str]:
    """Note it before twistd changes directory, so that workers find the modules that we did."""
    return [str(Path(entry).absolute()) for entry in sys.path]


class Worker(LineOnlyReceiver, Generic[A]):
    """Answers one question at a time. Whatever else it prints goes to the log."""

    delimiter = b"\n"
    MAX_LENGTH = 2**20
    _log = Logger()

    def __init__(self, reactor: Any, program: Program[A], import_path: Sequence[str]) -> None:
        """Start the process, or raise `OSError`."""
        self._reactor = reactor
        self._program = program
        self._answer: Deferred[A] | None = None
        self._timeout: Timeout | None = None
        self.alive = True
        self.ended: Deferred[None] = Deferred()
        """Fires once the process has been reaped."""

        ours, theirs = socket.socketpair()
        with ours, theirs:
            # spawnProcess looks at each open descriptor in turn: 30 ms with 15,000 of them,
            # against 3 ms here. The process group takes in any engine that the worker starts.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", program.module],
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

    def ask(self, question: msgspec.Struct, seconds: float) -> Deferred[A]:
        """Fails with `ConnectionDone` if the worker dies, or `TimeoutError` after the seconds."""
        self._answer = Deferred(lambda _: self._abandon())
        self._timeout = Timeout(self._reactor, seconds, self._hung)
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
            value = msgspec.json.decode(line, type=self._program.answer_type)
        except (msgspec.DecodeError, UnicodeDecodeError):
            if line:
                text = line.decode(errors="replace")
                self._log.warn("{title}: {line}", title=self._program.title, line=text)
        else:
            if answer := self._take_answer():
                answer.callback(value)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._fail(ConnectionDone("the worker ended"))

    def _abandon(self) -> None:
        self.kill()
        self._take_answer()

    def _hung(self) -> None:
        self._fail(TimeoutError("the worker did not answer"))

    def _fail(self, error: Exception) -> None:
        self.kill()
        if answer := self._take_answer():
            answer.errback(error)

    def _take_answer(self) -> Deferred[A] | None:
        if self._timeout:
            self._timeout.cancel()
        answer, self._answer, self._timeout = self._answer, None, None
        return answer

    def _reap(self) -> None:
        if self._process.poll() is None:
            self._reactor.callLater(REAP_SECONDS, self._reap)
        else:
            self.ended.callback(None)
