"""Another program as a player in `benchmarks.strength`.

For each move it reads one line, of three fields: its time in seconds, the moves so far, and the
legal moves. It answers with one of those, on a line of its own, and exits when its input ends.

    > 0.1; d3d4 a6a5; b1a1 b2a3 b2a1 ...
    < b2a3
"""

import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from gamehub.lobby.play.state import View

EXIT_SECONDS = 5


class EngineFailed(Exception):
    pass


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def choose(self, view: View, seconds: float) -> str:
        legal = view.position.legal_moves()
        question = f"{seconds}; {' '.join(view.moves)}; {' '.join(legal)}"
        with suppress(BrokenPipeError):
            print(question, file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if answer.strip() not in legal:
            did = f"answered {answer.strip()!r}" if answer else "exited"
            raise EngineFailed(f"The engine {did} when asked: {question}")
        return answer.strip()

    def cpu_seconds(self) -> float:
        """All that it has used, with its children, in case the command is a wrapper."""
        parent = psutil.Process(self._process.pid)
        times = [each.cpu_times() for each in (parent, *parent.children(recursive=True))]
        return sum(t.user + t.system + t.children_user + t.children_system for t in times)


@contextmanager
def running(command: str) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True)
    except (OSError, ValueError) as error:
        raise EngineFailed(f"The engine did not start: {error}") from error
    try:
        yield Engine(process)
    finally:
        try:
            process.communicate(timeout=EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
