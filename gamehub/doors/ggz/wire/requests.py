"""What a client can ask for, and how each request is read from its element."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from gamehub.doors.ggz.wire import tunnel
from gamehub.doors.ggz.wire.document import ROOT, Element
from gamehub.games.interface import Level
from gamehub.lobby import (
    DEFAULT_LEVEL,
    OPEN,
    Bot,
    Cause,
    Open,
    Refused,
    Reserved,
    bot_name,
    check_spelling,
)

MAX_SEATS = 32

_NUMBER = re.compile(r"\s*(?:(-?[0-9]{1,10})|0[xX]([0-9a-fA-F]{1,8}))\s*")
_LEVELS = {name: level for level in Level for name in (level.value, bot_name(level))}

SeatPlan = Open | Reserved | Bot
Keyword = TypeVar("Keyword", bound=StrEnum)
LoginType = StrEnum("LoginType", "GUEST NORMAL FIRST")
ListType = StrEnum("ListType", "ROOM GAME PLAYER TABLE")
ChatType = StrEnum("ChatType", "NORMAL ANNOUNCE PRIVATE BEEP TABLE")
SeatType = StrEnum("SeatType", "OPEN BOT RESERVED")
ReseatAction = StrEnum("ReseatAction", "SIT STAND MOVE")
UpdateAction = StrEnum("UpdateAction", "DESC SEAT BOOT")
AdminAction = StrEnum("AdminAction", "GAG UNGAG KICK BAN")


@dataclass(slots=True)
class Login:
    kind: LoginType
    name: str
    password: str


@dataclass(slots=True)
class Logout:
    pass


@dataclass(slots=True)
class Channel:
    name: str


@dataclass(slots=True)
class Ping:
    id: str | None


@dataclass(slots=True)
class Pong:
    pass


@dataclass(slots=True)
class Motd:
    pass


@dataclass(slots=True)
class List:
    kind: ListType
    full: bool


@dataclass(slots=True)
class Enter:
    room: int


@dataclass(slots=True)
class Chat:
    kind: ChatType
    to: str
    text: str


@dataclass(slots=True)
class Admin:
    action: AdminAction
    name: str
    reason: str


@dataclass(slots=True)
class AdminPerm:
    pass


@dataclass(slots=True)
class Launch:
    game: int
    seats: list[SeatPlan]
    description: str


@dataclass(slots=True)
class Join:
    table: int
    spectator: bool
    seat: int | None


@dataclass(slots=True)
class Leave:
    force: bool


@dataclass(slots=True)
class Reseat:
    action: ReseatAction
    seat: int | None


@dataclass(slots=True)
class Describe:
    table: int
    text: str


@dataclass(slots=True)
class SetSeat:
    table: int
    seat: int
    plan: SeatPlan


@dataclass(slots=True)
class Boot:
    table: int
    name: str


@dataclass(slots=True)
class SeatInfo:
    seat: int | None


@dataclass(slots=True)
class Rankings:
    pass


@dataclass(slots=True)
class Data:
    payload: bytes


RoomRequest = Motd | List | Enter | Chat | Admin | AdminPerm
TableRequest = Launch | Join | Leave | Reseat | Describe | SetSeat | Boot | SeatInfo | Rankings
Request = Login | Logout | Channel | Ping | Pong | Data | RoomRequest | TableRequest


@dataclass(frozen=True, slots=True)
class Form:
    read: Callable[[Element], Request]
    action: str = "protocol"
    """What the RESULT calls it. No client survives a failure of "protocol"."""


def _number(element: Element, name: str) -> int:
    found = _NUMBER.fullmatch(element.attributes.get(name, ""))
    if found is None:
        raise Refused(Cause.BAD_REQUEST, f"{element.tag} needs a number as its {name}.")
    return int(found[1]) if found[1] else int(found[2], 16)


def _chosen_seat(element: Element) -> int | None:
    seat = _number(element, "SEAT") if "SEAT" in element.attributes else -1
    return None if seat < 0 else seat


def _flag(element: Element, name: str) -> bool:
    return element.attributes.get(name, "").lower() == "true"


def _keyword(element: Element, name: str, words: type[Keyword], default: str = "") -> Keyword:
    try:
        return words(element.attributes.get(name, default).lower())
    except ValueError:
        raise Refused(
            Cause.BAD_REQUEST, f"The {name} of {element.tag} is one of: {', '.join(words)}."
        ) from None


def _child(element: Element, tag: str) -> Element:
    if (child := element.child(tag)) is None:
        raise Refused(Cause.BAD_REQUEST, f"{element.tag} needs a {tag}.")
    return child


def _seat_plan(seat: Element) -> SeatPlan:
    kind, name = _keyword(seat, "TYPE", SeatType), seat.text.strip()
    if kind is SeatType.BOT:
        return Bot(_LEVELS.get(name.lower(), DEFAULT_LEVEL))
    if kind is SeatType.RESERVED and name:
        check_spelling(name)
        return Reserved(name)
    return OPEN


def _login(element: Element) -> Login:
    kind = _keyword(element, "TYPE", LoginType, LoginType.GUEST)
    password = element.text_of("PASSWORD").strip()
    if kind is LoginType.NORMAL and not password:
        raise Refused(Cause.BAD_REQUEST, "A normal login needs a PASSWORD.")
    return Login(kind, _child(element, "NAME").text.strip(), password)


def _chat(element: Element) -> Chat:
    kind = _keyword(element, "TYPE", ChatType, ChatType.NORMAL)
    to = element.attributes.get("TO", "")
    if kind in (ChatType.PRIVATE, ChatType.BEEP) and not to:
        raise Refused(Cause.BAD_REQUEST, "A private message needs someone to go TO.")
    return Chat(kind, to, "" if kind is ChatType.BEEP else element.text)


def _launch(element: Element) -> Launch:
    table = _child(element, "TABLE")
    given = [child for child in table.children if child.tag == "SEAT"]
    plans = {_number(seat, "NUM"): _seat_plan(seat) for seat in given}
    count = _number(table, "SEATS") if "SEATS" in table.attributes else len(given)
    if count > MAX_SEATS or not plans.keys() <= set(range(count)):
        raise Refused(Cause.BAD_REQUEST, "The seats do not fit the table.")
    seats = [plans.get(index, OPEN) for index in range(count)]
    return Launch(_number(table, "GAME"), seats, table.text_of("DESC"))


def _update(element: Element) -> Describe | SetSeat | Boot:
    table = _child(element, "TABLE")
    number = _number(table, "ID")
    # Protocol 6 names no action: what the table holds says it.
    implied = UpdateAction.DESC if table.child("SEAT") is None else UpdateAction.SEAT
    action = _keyword(element, "ACTION", UpdateAction, implied)
    if action is UpdateAction.DESC:
        return Describe(number, _child(table, "DESC").text)
    seat = _child(table, "SEAT")
    if action is UpdateAction.BOOT:
        return Boot(number, seat.text.strip())
    return SetSeat(number, _number(seat, "NUM"), _seat_plan(seat))


def _admin(element: Element) -> Admin:
    action = _keyword(element, "ACTION", AdminAction)
    return Admin(action, element.attributes.get("PLAYER", ""), element.text_of("REASON"))


_SHARED = {
    ROOT: Form(lambda _: Logout()),
    "LOGIN": Form(_login, "login"),
    "PING": Form(lambda e: Ping(e.attributes.get("ID"))),
    "PONG": Form(lambda _: Pong()),
    "MOTD": Form(lambda _: Motd(), "motd"),
    "LIST": Form(lambda e: List(_keyword(e, "TYPE", ListType), _flag(e, "FULL")), "list"),
    "ENTER": Form(lambda e: Enter(_number(e, "ROOM")), "enter"),
    "CHAT": Form(_chat, "chat"),
    "LAUNCH": Form(_launch, "launch"),
    "JOIN": Form(
        lambda e: Join(_number(e, "TABLE"), _flag(e, "SPECTATOR"), _chosen_seat(e)), "join"
    ),
    "LEAVE": Form(lambda e: Leave(_flag(e, "FORCE")), "leave"),
    "UPDATE": Form(_update, "update"),
}
FORMS_6: Mapping[str, Form] = {
    **_SHARED,
    "DATA": Form(lambda e: Data(tunnel.unwrap(_number(e, "SIZE"), e.text))),
}
FORMS_10: Mapping[str, Form] = {
    **_SHARED,
    "CHANNEL": Form(lambda e: Channel(e.attributes.get("ID", ""))),
    "RESEAT": Form(
        lambda e: Reseat(_keyword(e, "ACTION", ReseatAction), _chosen_seat(e)), "reseat"
    ),
    "INFO": Form(lambda e: SeatInfo(_chosen_seat(e)), "info"),
    "RANKINGS": Form(lambda _: Rankings(), "rankings"),
    "ADMIN": Form(_admin, "admin"),
    "ADMINPERM": Form(lambda _: AdminPerm(), "admin"),
}
