"""The operator's end of the admin socket."""

import json
import os
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import msgspec

from gamehub.service.admin.messages import (
    MAX_REQUEST_BYTES,
    Backup,
    Done,
    ExportGames,
    Facts,
    Failed,
    MemberOrder,
    Order,
    Reply,
    Request,
    Rows,
    Snapshot,
    Text,
    socket_address,
)
from gamehub.service.errors import StartupError
from gamehub.spreadsheet_text import write_csv

TIMEOUT_SECONDS = 30


def ask(data_dir: Path, order: Order | MemberOrder) -> Facts | Rows | Done:
    # Hashing a club's passwords, or going through its games, takes as long as it takes.
    timeout = None if isinstance(order, MemberOrder) else TIMEOUT_SECONDS
    with _request(data_dir, order, timeout) as stream:
        reply = _next_reply(stream)
        if isinstance(reply, Rows):
            while isinstance(more := _next_reply(stream), Rows):
                reply.rows += more.rows
    assert not isinstance(reply, Snapshot | Text)
    return reply


def export(data_dir: Path, order: ExportGames) -> Done:
    """To standard output, as UTF-8 whatever the locale."""
    with _request(data_dir, order, None) as stream:
        while isinstance(reply := _next_reply(stream), Text):
            try:
                sys.stdout.buffer.write(reply.text.encode())
                sys.stdout.buffer.flush()
            except OSError as error:
                raise StartupError(f"cannot write the games: {error.strerror}") from None
    assert isinstance(reply, Done)
    return reply


def back_up(data_dir: Path, target: Path) -> Done:
    """The file appears whole or not at all, and only its owner may read it."""
    if os.path.lexists(target):
        raise StartupError(f"{target} already exists")
    try:
        with TemporaryDirectory(prefix=".gamehub-", dir=target.parent) as scratch:
            partial = Path(scratch, target.name)
            partial.touch(0o600)
            with _request(data_dir, Backup(), None) as stream, partial.open("wb") as file:
                snapshot = _next_reply(stream)
                assert isinstance(snapshot, Snapshot)
                shutil.copyfileobj(stream, file)
                if file.tell() != snapshot.size:
                    raise StartupError("the hub hung up before the backup was complete")
                file.flush()
                os.fsync(file.fileno())
            partial.rename(target)
    except OSError as error:
        raise StartupError(f"cannot write {target}: {error.strerror}") from None
    return Done(f"Wrote {snapshot.size} bytes to {target}.")


def render(reply: Facts | Rows | Done, json: bool, csv: bool) -> bytes:
    if csv and isinstance(reply, Rows):
        return as_csv(reply).encode()
    text = as_json(reply) if json else as_text(reply)
    # A full name that the locale lacks must not cost the passwords that are printed with it.
    return f"{text}\n".encode(sys.stdout.encoding, "replace")


def as_json(reply: Facts | Rows | Done) -> str:
    match reply:
        case Facts(facts) | Rows(facts):
            return json.dumps(facts)
        case Done(message, password):
            return json.dumps({"message": message} | ({"password": password} if password else {}))


def as_csv(reply: Rows) -> str:
    heading = reply.rows[:1]  # A row's keys.
    cells = ([_cell(cell, empty="") for cell in row.values()] for row in reply.rows)
    return write_csv([*heading, *cells])


def as_text(reply: Facts | Rows | Done) -> str:
    match reply:
        case Facts(facts):
            return _columns([line for key, fact in facts.items() for line in _fact(key, fact)])
        case Rows([]):
            return "None."
        case Rows(rows):
            heading = [key.upper() for key in rows[0]]
            return _columns([heading, *([_cell(cell) for cell in row.values()] for row in rows)])
        case Done(message, password):
            return f"{message} The password is {password}" if password else message


def _fact(key: str, fact: Any) -> Iterator[list[str]]:
    for index, part in enumerate(fact if isinstance(fact, list) else [fact]):
        yield ["" if index else key.replace("_", " "), _cell(part)]


def _columns(lines: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _cell(value: Any, empty: str = "-") -> str:
    match value:
        case None | "":
            return empty
        case bool():
            return "yes" if value else "no"
        case dict():
            return ", ".join(f"{key} {count}" for key, count in value.items())
        case list():
            return ", ".join(value)
    return str(value)


@contextmanager
def _request(data_dir: Path, request: Request, timeout: float | None) -> Iterator[BinaryIO]:
    with ExitStack() as stack:
        connection = stack.enter_context(socket.socket(socket.AF_UNIX))
        connection.settimeout(timeout)
        try:
            with socket_address(data_dir) as address:
                connection.connect(address)
            if len(line := msgspec.json.encode(request)) > MAX_REQUEST_BYTES:
                raise StartupError("that is too much for one request")
            connection.sendall(line + b"\n")
        except (FileNotFoundError, ConnectionRefusedError):
            raise StartupError(
                f"no hub is running in {data_dir}; start it, or name its --config or --data-dir"
            ) from None
        except PermissionError:
            raise StartupError(f"{data_dir} is private; run this as its owner or root") from None
        except OSError as error:
            raise StartupError(f"cannot reach the hub in {data_dir}: {error}") from None
        except UnicodeEncodeError:
            raise StartupError("an argument is not UTF-8") from None
        yield stack.enter_context(connection.makefile("rb"))


def _next_reply(stream: BinaryIO) -> Facts | Rows | Text | Done | Snapshot:
    try:
        reply: Reply = msgspec.json.decode(stream.readline(), type=Reply)
    except (OSError, msgspec.DecodeError):
        raise StartupError("the hub did not answer") from None
    if isinstance(reply, Failed):
        for detail in reply.details:
            print(detail, file=sys.stderr)
        raise StartupError(reply.message)
    return reply
