"""The commands of `gamehub admin` that concern accounts and their games."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from datetime import UTC, date, datetime, time
from pathlib import Path

from gamehub.lobby import DAY
from gamehub.service.admin.messages import (
    DeleteAccount,
    ExportGames,
    ImportAccounts,
    ListAccounts,
    RenameAccount,
    Request,
    SetEngine,
    SetFullName,
)
from gamehub.service.admin.spreadsheets import read_members
from gamehub.service.errors import StartupError

AddCommand = Callable[[str, str, Callable[[Namespace], Request]], ArgumentParser]


def add_member_commands(add: AddCommand) -> None:
    listing = add("accounts", "list the accounts", lambda _: ListAccounts())
    importing = add("import-accounts FILE", "register everyone in a CSV file, or no one", _import)
    importing.epilog = (
        "The columns are the name and the full name, or else a header names them. "
        "FILE may be - for standard input."
    )
    importing.add_argument(
        "--output", metavar="FILE", help="write the passwords to this new, private CSV file"
    )
    for command in (listing, importing):
        command.add_argument("--csv", action="store_true", help="print CSV")
    rename = add(
        "rename-account NAME NEW_NAME",
        "give an account another name",
        lambda a: RenameAccount(a.name, a.new_name, a.force),
    )
    for command in (importing, rename):
        allow_look_alikes(command)
    full_name = add(
        "set-full-name NAME",
        "set or remove an account's full name",
        lambda a: SetFullName(a.name, " ".join(a.text)),
    )
    full_name.add_argument("text", metavar="TEXT", nargs="+", help='"" removes it')
    add("mark-engine NAME", "show and rank it as a program", lambda a: SetEngine(a.name, True))
    add("unmark-engine NAME", "show and rank it as a person", lambda a: SetEngine(a.name, False))
    delete = add(
        "delete-account NAME",
        "delete an account",
        lambda a: DeleteAccount(a.name, a.erase, a.force),
    )
    delete.add_argument("--erase", action="store_true", help="take its name out of past games")
    delete.add_argument("--force", action="store_true", help="even if that voids games in play")
    export = add("export-games", "print finished games, private ones too", _export)
    export.add_argument("--format", help="pgn, which is the default, or jsonl")
    export.add_argument("--player", metavar="NAME", help="only this account's")
    for option, bound in (("--since", "first"), ("--until", "last")):
        export.add_argument(option, metavar="DATE", type=_midnight, help=f"the {bound} day, in UTC")


def allow_look_alikes(command: ArgumentParser) -> None:
    command.add_argument("--force", action="store_true", help="even if a name looks like another")


def _import(arguments: Namespace) -> ImportAccounts:
    try:
        data = (
            sys.stdin.buffer.read() if arguments.file == "-" else Path(arguments.file).read_bytes()
        )
    except OSError as error:
        raise StartupError(f"cannot read {arguments.file}: {error.strerror}") from None
    listed = read_members(data)
    for line in listed.title_lines:
        print(f"Line {line} is ignored, as a title above the header.", file=sys.stderr)
    if listed.header_line is not None:
        print(f"Line {listed.header_line} is the header.", file=sys.stderr)
    if listed.ignored_columns:
        print(f"Columns ignored: {', '.join(listed.ignored_columns)}", file=sys.stderr)
    return ImportAccounts(listed.members, arguments.force)


def _export(arguments: Namespace) -> ExportGames:
    since, until = arguments.since, arguments.until
    if since is not None and until is not None and since > until:
        raise StartupError("--since is later than --until")
    kind = arguments.format or ("jsonl" if arguments.json else "pgn")
    return ExportGames(kind, arguments.player, since, None if until is None else until + DAY)


def _midnight(text: str) -> float:
    try:
        return datetime.combine(date.fromisoformat(text), time(), UTC).timestamp()
    except ValueError:
        raise ArgumentTypeError("give a date such as 2026-12-31") from None
