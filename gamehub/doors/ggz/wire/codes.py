"""Result codes, and which of them stands for each of the lobby's refusals."""

from enum import Enum

from gamehub.lobby import Cause, Refused


class Code(Enum):
    """Protocol 10's word, and protocol 6's number."""

    OK = "ok", 0
    USER_LOOKUP = "usr lookup", -1
    USER_NOT_FOUND = "user not found", -1
    NAME_TAKEN = "username already taken", -1
    NAME_ONLINE = "already logged in", -1
    WRONG_LOGIN_TYPE = "wrong login type", -1
    BAD_PASSWORD = "bad password", -1
    BAD_OPTIONS = "bad options", -2
    NO_CHANNEL = "no channel", -2
    ROOM_FULL = "room full", -3
    TABLE_FULL = "table full", -4
    LAUNCH_FAIL = "launch fail", -6
    NO_TABLE = "no table", -8
    LEAVE_FORBIDDEN = "leave forbidden", -10
    ALREADY_LOGGED_IN = "already logged in", -11
    NAME_TOO_LONG = "too long", -11
    BAD_NAME = "bad username", -11
    NOT_LOGGED_IN = "not logged in", -12
    NOT_IN_ROOM = "not in room", -13
    AT_TABLE = "at table", -14
    NO_PERMISSION = "no permission", -16
    BAD_XML = "bad xml", -17

    def __init__(self, word: str, number: int) -> None:
        self.word = word
        self.number = number


class Coded(Refused):
    """A refusal that only this protocol has a cause for."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(Cause.BAD_REQUEST, message)
        self.code = code


_BY_CAUSE = {
    Cause.TOO_FAST: Code.NO_PERMISSION,
    Cause.NOT_ALLOWED: Code.NO_PERMISSION,
    Cause.BANNED: Code.NO_PERMISSION,
    Cause.MUTED: Code.NO_PERMISSION,
    Cause.HUB_FULL: Code.NO_PERMISSION,
    Cause.STORAGE: Code.NO_PERMISSION,
    Cause.TABLE_LOCKED: Code.NO_PERMISSION,
    Cause.NOT_LOGGED_IN: Code.NOT_LOGGED_IN,
    Cause.NO_PLAYER: Code.USER_LOOKUP,
    Cause.NOT_IN_ROOM: Code.NOT_IN_ROOM,
    Cause.NO_TABLE: Code.NO_TABLE,
    Cause.NOT_AT_TABLE: Code.NO_TABLE,
    Cause.TABLE_FULL: Code.TABLE_FULL,
    Cause.AT_TABLE: Code.AT_TABLE,
    Cause.IN_PLAY: Code.LEAVE_FORBIDDEN,
}
_BY_ACTION_AND_CAUSE = {
    ("login", Cause.TOO_LONG): Code.NAME_TOO_LONG,
    ("login", Cause.BAD_NAME): Code.BAD_NAME,
    ("login", Cause.NAME_IN_USE): Code.NAME_ONLINE,
    ("login", Cause.NAME_REGISTERED): Code.WRONG_LOGIN_TYPE,
    ("login", Cause.BAD_PASSWORD): Code.BAD_PASSWORD,
    ("login", Cause.WRONG_PASSWORD): Code.USER_LOOKUP,
    ("login", Cause.NO_ACCOUNT): Code.USER_NOT_FOUND,
    ("launch", Cause.AT_TABLE): Code.LAUNCH_FAIL,
    ("launch", Cause.CANNOT_FOLLOW): Code.LAUNCH_FAIL,
    ("launch", Cause.TOO_FAST): Code.ROOM_FULL,
    ("join", Cause.CANNOT_FOLLOW): Code.TABLE_FULL,
    ("protocol", Cause.BAD_REQUEST): Code.BAD_XML,
}


def code_for(action: str, refusal: Refused) -> Code:
    if isinstance(refusal, Coded):
        return refusal.code
    general = _BY_CAUSE.get(refusal.cause, Code.BAD_OPTIONS)
    return _BY_ACTION_AND_CAUSE.get((action, refusal.cause), general)
