"""What was said in a room before a session came to it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from gamehub.lobby.events import Event, EventBus, Said, Topic
from gamehub.lobby.identity.players import Session
from gamehub.lobby.rooms.ignores import ignores
from gamehub.lobby.rooms.rooms import Room, Rooms

MAX_LINES = 30
MAX_LINES_AS_TEXT = 5


@dataclass(slots=True)
class RecentChat(Event):
    """See `Capabilities.shows_recent_chat`."""

    room: Room
    lines: Sequence[Said]


def _as_news(said: Said) -> str:
    if said.action is None:
        return f"Earlier, {said.speaker} said: {said.text}"
    return f"Earlier in chat: * {said.speaker} {said.action}"


class RecentLines:
    """Their age is told by their serials, so that no line has to be given a time."""

    def __init__(self, events: EventBus, rooms: Rooms) -> None:
        self._events = events
        self._rooms = rooms
        self._expired_up_to = self._last_checked = 0
        self._withheld: set[int] = set()
        self.on_withhold: list[Callable[[set[str]], None]] = []
        """For chat that is kept outside the rooms."""

    def expire(self) -> None:
        """What was said before the last call is no longer recent."""
        self._expired_up_to, self._last_checked = self._last_checked, self._events.last_serial
        self._withheld = {serial for serial in self._withheld if serial > self._expired_up_to}

    def withhold(self, speaker_keys: Iterable[str]) -> None:
        """Show no latecomer what they have said so far. It stays as evidence for a report."""
        keys = set(speaker_keys)
        for room in self._rooms:
            lines = room.audience.recent
            self._withheld.update(each.serial for each in lines if keys & set(each.speaker_keys))
        for callback in self.on_withhold:
            callback(keys)

    def send(self, session: Session) -> None:
        """Up to what it has missed, which it is sent as ordinary chat."""
        if not session.hears or (room := self._rooms.of(session)) is None:
            return
        up_to = self._events.last_serial if session.missed_from is None else session.missed_from
        newest_first = (
            said
            for said in reversed(room.audience.recent)
            if self._expired_up_to < said.serial <= up_to
            and said.serial not in self._withheld
            and not ignores(session.player, said.speaker_keys)
        )
        if not session.capabilities.shows_recent_chat:
            for said in reversed(list(islice(newest_first, MAX_LINES_AS_TEXT))):
                session.inform(Topic.RECENT_CHAT, _as_news(said))
        elif lines := list(islice(newest_first, MAX_LINES)):
            session.notify(RecentChat(room, lines[::-1]))
