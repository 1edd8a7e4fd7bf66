"""A fuzzer's input, read as a script for a few clients of a hub.

Steps are parted by `SEPARATOR`. A step's first byte picks the client and the action, and the rest
is what is sent. `TABLE` stands for the number of the newest table.
"""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from twisted.logger import LogEvent, globalLogPublisher

from tests.support.memory import MemoryHub, MemoryLink

SEPARATOR = b"\xf5\xf5"
TABLE = b"##"
CLIENTS = 4
MAX_STEPS = 64
SEND, SEND_RAW, SEND_SPLIT, WAIT, HANG_UP = range(5)
WAITS = (0.125, 0.75, 3, 70)
LONGER_THAN_ANY_GRACE = 200


@dataclass(frozen=True)
class Target:
    connect: Callable[[MemoryHub, int], MemoryLink]
    seeds: Sequence[bytes]
    words: Sequence[bytes]
    wrap: Callable[[bytes], bytes] = bytes
    """Frames a message, which mutation alone would seldom get right."""
    check_output: Callable[[bytes], object] = len
    """Raises if all that the hub sent to one client is not well formed."""


def script(*steps: tuple[int, int, bytes]) -> bytes:
    """Each step is a client, an action and the data."""
    return SEPARATOR.join(bytes([action * CLIENTS + who]) + data for who, action, data in steps)


def conversation(*lines: str | bytes) -> bytes:
    """Each line starts with the client's digit. A digit alone is a pause."""
    encoded = [line.encode() if isinstance(line, str) else line for line in lines]
    return script(
        *((int(x[:1]), SEND, x[1:]) if x[1:] else (int(x[:1]), WAIT, b"") for x in encoded)
    )


class Harness:
    """Keeps its hub from script to script, unless one leaves something behind."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._failures: list[BaseException] = []
        self._open()

    def play(self, data: bytes) -> int:
        """Returns the number of moves made. Raises what the hub raised or logged."""
        matches = self._hub.lobby.matches
        moves_before = matches.moves_made
        globalLogPublisher.addObserver(self._observe)
        try:
            self._play(data)
        except Exception:
            self._failures.clear()
            self._reopen()
            raise
        finally:
            globalLogPublisher.removeObserver(self._observe)
        if self._hub.store._db.read("SELECT 1 FROM accounts LIMIT 1"):
            self._reopen()
        return matches.moves_made - moves_before

    def close(self) -> None:
        self._hub.store.close()
        self._folder.cleanup()

    def _play(self, data: bytes) -> None:
        hub, target = self._hub, self._target
        current: dict[int, MemoryLink] = {}
        links = []
        for step in filter(None, data.split(SEPARATOR)[:MAX_STEPS]):
            action, who = divmod(step[0] % (CLIENTS * (HANG_UP + 1)), CLIENTS)
            if action == WAIT:
                hub.advance(WAITS[who])
                continue
            if who not in current or current[who].closed:
                current[who] = target.connect(hub, who)
                links.append(current[who])
            newest = max((table.number for table in hub.lobby.tables), default=0)
            body = step[1:].replace(TABLE, b"%d" % newest)
            _act(current[who], action, body if action == SEND_RAW else target.wrap(body))
        for link in links:
            link.close()
        for hang_up in list(hub.context.network.hang_ups):  # Those that `connect` made on the side.
            hang_up()
        for table in [table for table in hub.lobby.tables if table.terms.correspondence]:
            hub.lobby.end_table(table.number)  # It would rightly stay for days.
        hub.advance(LONGER_THAN_ANY_GRACE)
        if self._failures:
            raise self._failures[0]
        for link in links:
            target.check_output(b"".join(data for _, data in link.writes))
        assert not list(hub.lobby.players), "a player is left"
        assert not len(hub.lobby.tables), "a table is left"
        assert not hub.context.network.hang_ups, "a connection is left"

    def _observe(self, event: LogEvent) -> None:
        if "log_failure" in event:
            self._failures.append(event["log_failure"].value)

    def _open(self) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._hub = MemoryHub(Path(self._folder.name), limits={"exempt": ["127.0.0.1"]})

    def _reopen(self) -> None:
        self.close()
        self._open()


def _act(link: MemoryLink, action: int, data: bytes) -> None:
    if action == HANG_UP:
        link.close()
        return
    cut = len(data) // 2 if action == SEND_SPLIT else 0
    for part in (data[:cut], data[cut:]):
        link.send(part)
