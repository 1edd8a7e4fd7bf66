"""The one error that a request can meet. Each door words it in its own protocol."""

from enum import StrEnum, auto


class Cause(StrEnum):
    """Programs read these, so a released value never changes."""

    BAD_REQUEST = auto()
    TOO_LONG = auto()
    TOO_FAST = auto()
    NOT_ALLOWED = auto()
    BANNED = auto()
    MUTED = auto()
    HUB_FULL = auto()
    STORAGE = auto()
    INTERNAL_ERROR = auto()

    BAD_NAME = auto()
    NAME_IN_USE = auto()
    NAME_REGISTERED = auto()
    BAD_PASSWORD = auto()
    WRONG_PASSWORD = auto()
    NO_ACCOUNT = auto()
    NOT_LOGGED_IN = auto()
    TLS_REQUIRED = auto()

    NO_PLAYER = auto()
    SOMEONE_ELSE = auto()
    MAILBOX_FULL = auto()
    NO_ROOM = auto()
    NOT_IN_ROOM = auto()

    NO_TABLE = auto()
    TABLE_FULL = auto()
    TABLE_LOCKED = auto()
    AT_TABLE = auto()
    NOT_AT_TABLE = auto()
    BAD_SEAT = auto()
    CANNOT_FOLLOW = auto()

    IN_PLAY = auto()
    NOT_IN_PLAY = auto()
    NOT_YOUR_TURN = auto()
    ILLEGAL_MOVE = auto()

    NO_EVENT = auto()
    EVENT_FULL = auto()
    BAD_FIELD = auto()

    # Why the hub ends a session.
    STOPPING = auto()
    REPLACED = auto()
    LOGGED_OUT = auto()
    KICKED = auto()
    TIMED_OUT = auto()


class Refused(Exception):
    """A request was turned down, and nothing changed. The message is a sentence for the player."""

    def __init__(self, cause: Cause, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.message = message
        self.retry_after = retry_after
        """In seconds, if it is known when the same request could succeed."""


class NothingAsked(Refused):
    """The lobby has no question for this answer. Something built on the lobby may have one."""

    def __init__(self) -> None:
        super().__init__(Cause.BAD_REQUEST, "Nothing has been asked of you.")
