"""How the lobby tells the doors what has happened.

An operation is one request, one timer, or the effect of one stored write. Whatever it has to tell
is queued while it lasts and delivered in order once it is over. So a door's own reply comes first,
and a door may make a request of its own while it handles an event.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, TypeVar, overload

from twisted.logger import Logger

from gamehub.lobby.text import action_in

Item = TypeVar("Item")
Kind = TypeVar("Kind", bound="Notice")


class Event:
    """For one session. A door ignores the kinds that it does not know."""

    __slots__ = ()


class Notice:
    """For each door, once, so that it can keep its lists."""

    __slots__ = ()


class Topic(StrEnum):
    """What an `Info` is about. Programs read these, so a released value never changes."""

    ANSWER = auto()
    """A line of what a command was asked for."""
    DONE = auto()
    WARNING = auto()
    STORAGE = auto()

    NAME = auto()
    NAME_HELD = auto()
    LOGIN_NEEDED = auto()
    LOGGED_IN = auto()
    REGISTERED = auto()
    PASSWORD_CHANGED = auto()
    CLIENT_PASSWORD = auto()
    ACCOUNT_DELETED = auto()
    MUTED = auto()
    REPORT = auto()

    WHISPERED = auto()
    KEPT = auto()
    MAIL = auto()
    SOMEONE_ELSE = auto()
    CHAT_MISSED = auto()
    RECENT_CHAT = auto()

    INVITED = auto()
    CHALLENGE_DECLINED = auto()
    CHALLENGE_WITHDRAWN = auto()
    CHALLENGE_REPLACED = auto()
    CHALLENGE_LAPSED = auto()
    TABLE_EXPIRED = auto()
    TABLE_TOKEN = auto()
    RESUME_TOKEN = auto()
    SEATED = auto()
    UNSEATED = auto()
    ROSTER = auto()
    AWAY = auto()
    BACK = auto()
    LOCK = auto()

    PAUSED = auto()
    YOUR_MOVE = auto()
    GAMES_WAITING = auto()
    SET_ASIDE = auto()
    DRAW_OFFERED = auto()
    DRAW_DECLINED = auto()
    TAKEBACK_ASKED = auto()
    TAKEBACK_DECLINED = auto()
    TAKEN_BACK = auto()
    COUNTDOWN = auto()
    REMARK = auto()
    """The game's own word on a move, such as a pass."""
    DROPPED_OUT = auto()
    RESULT = auto()

    EVENT = auto()
    EVENT_INVITED = auto()
    PAIRED = auto()
    BYE = auto()
    SCORED = auto()
    NO_SHOW = auto()
    EVENT_OVER = auto()


@dataclass(slots=True)
class Info(Event):
    """One line in the hub's own words."""

    topic: Topic
    text: str


class Scope(StrEnum):
    ROOM = auto()
    TABLE = auto()
    SHOUT = auto()
    PRIVATE = auto()


@dataclass(slots=True)
class Said:
    """A line of chat. A private one with no text is a beep."""

    scope: Scope
    speaker: str
    text: str
    serial: int = 0
    """Rises with each line."""
    speaker_keys: tuple[str, ...] = ()
    copied_to: tuple[str, ...] = ()
    """The keys of those who were sent it in private."""

    @property
    def action(self) -> str | None:
        """What the speaker does, if this is an action: ``waves``, for ``/me waves``."""
        return action_in(self.text)


class EventBus:
    _log = Logger()

    def __init__(self) -> None:
        self._queue: deque[tuple[Callable[[Any], None], Any]] = deque()
        self._afterwards: deque[Callable[[], object]] = deque()
        self._subscriptions: list[tuple[Callable[[Any], None], type[Notice]]] = []
        self._subscribers_by_kind: dict[type[Notice], list[Callable[[Any], None]]] = {}
        self._delivering = False
        self.pending = False
        self.last_serial = 0
        self.on_pending: Callable[[], None] = lambda: None
        """Sees to it that `deliver` is called, even if whoever began the operation does not."""

    def serial(self) -> int:
        """For the next line of chat."""
        self.last_serial += 1
        return self.last_serial

    @overload
    def subscribe(self, subscriber: Callable[[Notice], None]) -> None: ...

    @overload
    def subscribe(self, subscriber: Callable[[Kind], None], kind: type[Kind]) -> None: ...

    def subscribe(self, subscriber: Callable[[Any], None], kind: type[Notice] = Notice) -> None:
        self._subscriptions.append((subscriber, kind))
        self._subscribers_by_kind.clear()

    def publish(self, notice: Notice) -> None:
        if (subscribers := self._subscribers_by_kind.get(type(notice))) is None:
            subscribers = [each for each, kind in self._subscriptions if isinstance(notice, kind)]
            self._subscribers_by_kind[type(notice)] = subscribers
        for subscriber in subscribers:
            self.post(subscriber, notice)

    def post(self, recipient: Callable[[Item], None], item: Item) -> None:
        self._queue.append((recipient, item))
        if not self.pending:
            self.pending = True
            self.on_pending()

    def afterwards(self, callback: Callable[[], object]) -> None:
        """Call this once all events are delivered, with those that they lead to."""
        self.post(self._afterwards.append, callback)

    def deliver(self) -> None:
        if self._delivering:
            return
        self._delivering = True
        queue, afterwards = self._queue, self._afterwards
        while queue or afterwards:
            try:
                if queue:
                    recipient, item = queue.popleft()
                    recipient(item)
                else:
                    afterwards.popleft()()
            except Exception:  # One door's fault must not spoil an event for the others.
                self._log.failure("An event could not be delivered")
        self._delivering = self.pending = False
