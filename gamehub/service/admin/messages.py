"""What crosses the admin socket: one request, then replies, each a line of JSON."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

SOCKET_NAME = "admin.sock"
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
    what: Literal["status", "who", "tables", "bans"]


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


class EndTable(Message):
    number: int


class SetPassword(Message):
    name: str
    password: str | None
    """None has the hub invent one."""
    new_account: bool


class SetModerator(Message):
    name: str
    moderator: bool


class Reload(Message):
    pass


class Backup(Message):
    pass


Order = Show | Announce | Kick | Impose | Lift | EndTable | SetPassword | SetModerator | Reload
Request = Order | Backup


class Rows(Message):
    """Part of a list. `Done` follows the last."""

    rows: list[Any]


class Facts(Message):
    facts: Any


class Done(Message):
    message: str = ""
    password: str | None = None


class Failed(Message):
    message: str


class Snapshot(Message):
    """This many bytes of database follow."""

    size: int


Reply = Rows | Facts | Done | Failed | Snapshot
