"""What crosses the admin socket: one request, then replies, each a line of JSON."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

SOCKET_NAME = "admin.sock"
MAX_REQUEST_BYTES = 4 << 20
_MAX_ADDRESS = 100


@contextmanager
def socket_address(data_dir: Path) -> Iterator[str]:
    """A socket's address holds about 100 bytes, so a deep directory is named by its descriptor."""
    path = data_dir / SOCKET_NAME
    if len(bytes(path)) <= _MAX_ADDRESS:
        yield str(path)
        return
    directory = os.open(data_dir, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{directory}/{SOCKET_NAME}"
    finally:
        os.close(directory)


class Message(Struct, tag=True, forbid_unknown_fields=True):
    pass


class Show(Message):
    what: Literal["status", "who", "tables", "bans", "reports"]


class Announce(Message):
    text: str


class Kick(Message):
    name: str
    reason: str


class Impose(Message):
    penalty: Literal["ban", "mute"]
    target: str
    duration: str | None
    reason: str
    force: bool


class Lift(Message):
    penalty: Literal["ban", "mute"]
    target: str


class Whois(Message):
    name: str


class ReadReport(Message):
    number: int


class CloseReport(Message):
    number: int


class EndTable(Message):
    number: int


class SetPassword(Message):
    name: str
    password: str | None
    """None has the hub invent one."""
    new_account: bool
    full_name: str = ""
    allow_look_alikes: bool = False


class SetModerator(Message):
    name: str
    moderator: bool


class ListAccounts(Message):
    pass


class Member(Struct):
    name: str
    full_name: str
    password: str
    line: int
    engine: bool = False


class ImportAccounts(Message):
    members: list[Member]
    allow_look_alikes: bool
    check_only: bool = False


class RenameAccount(Message):
    name: str
    new_name: str
    allow_look_alikes: bool


class SetFullName(Message):
    name: str
    full_name: str


class SetEngine(Message):
    name: str
    engine: bool


class DeleteAccount(Message):
    name: str
    erase: bool
    force: bool


class ExportGames(Message):
    format: str
    player: str | None
    since: float | None
    until: float | None


class Reload(Message):
    pass


class Backup(Message):
    pass


ModerationOrder = Kick | Impose | Lift | Whois | ReadReport | CloseReport
Order = Show | Announce | ModerationOrder | EndTable | SetPassword | SetModerator | Reload
MemberOrder = (
    ListAccounts
    | ImportAccounts
    | RenameAccount
    | SetFullName
    | SetEngine
    | DeleteAccount
    | ExportGames
)
Request = Order | MemberOrder | Backup


class Rows(Message):
    """Part of a list. `Done` follows the last."""

    rows: list[Any]


class Text(Message):
    """Part of a file. `Done` follows the last."""

    text: str


class Facts(Message):
    facts: Any


class Done(Message):
    message: str = ""
    password: str | None = None


class Failed(Message):
    message: str
    details: list[str] = []


class Snapshot(Message):
    """This many bytes of database follow."""

    size: int


Reply = Rows | Text | Facts | Done | Failed | Snapshot
