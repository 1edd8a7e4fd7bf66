"""The worker's end: questions come on standard input, and answers go to standard output."""

import os
import signal
import sys
from queue import SimpleQueue
from threading import Thread

import msgspec


def listen() -> SimpleQueue[bytes]:
    """From now on, this process ends when the hub does, and not before."""
    # systemd signals every process of a service at once. Going first would look like a crash.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    questions: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read, args=[questions], daemon=True).start()
    return questions


def reply(answer: msgspec.Struct) -> None:
    # The work may have printed half a line.
    print("\n" + msgspec.json.encode(answer).decode(), flush=True)


def _read(questions: SimpleQueue[bytes]) -> None:
    """Runs beside the work, so that the hub's end is noticed even by a worker that is stuck."""
    try:
        for line in sys.stdin.buffer:
            questions.put(line)
    finally:
        # The group that we lead holds us and whatever we started.
        os.killpg(os.getpid(), signal.SIGKILL)
