"""A session's output, and its prompt."""

from gamehub.doors.ics.wire.text import PROMPT, lines
from gamehub.net.network import Network
from gamehub.net.outbox import Wire


class Output:
    """All that one operation has to say is followed by one prompt."""

    def __init__(self, network: Network, wire: Wire) -> None:
        self._events = network.events
        self._outbox = network.outbox
        self._wire = wire
        self._prompt_due = False

    def write(self, *texts: str) -> None:
        if texts:
            self._wire.send(lines(*texts))
            self.prompt()

    def send(self, frame: bytes) -> None:
        """It has a prompt of its own."""
        self._prompt_due = False
        self._wire.send(frame)

    def send_in_bulk(self, frame: bytes) -> None:
        self._prompt_due = False
        self._outbox.send_in_bulk(frame, self._wire)

    def prompt(self) -> None:
        if not self._prompt_due:
            self._prompt_due = True
            self._events.afterwards(self._send_prompt)

    def _send_prompt(self) -> None:
        if self._prompt_due:
            self.send(PROMPT)
