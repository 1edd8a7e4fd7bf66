"""The command line of `gamehub admin`."""

import signal
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from getpass import getpass
from pathlib import Path

from gamehub.service.admin import client
from gamehub.service.admin.member_arguments import add_member_commands, allow_look_alikes
from gamehub.service.admin.messages import (
    Announce,
    Backup,
    CloseReport,
    EndTable,
    ExportGames,
    ImportAccounts,
    Impose,
    Kick,
    Lift,
    ReadReport,
    Reload,
    Request,
    SetModerator,
    SetPassword,
    Show,
    Whois,
)
from gamehub.service.errors import StartupError


def add_commands(admin: ArgumentParser) -> None:
    admin.set_defaults(run=_run, config=None, data_dir=None, json=False, csv=False)
    _add_common(admin)
    commands = admin.add_subparsers(required=True, metavar="COMMAND")

    def add(usage: str, summary: str, request: Callable[[Namespace], Request]) -> ArgumentParser:
        name, *words = usage.split()
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(request=request)
        for word in words:
            command.add_argument(word.lower(), metavar=word, type=int if word == "NUMBER" else str)
        _add_common(command)
        return command

    add("status", "show the hub's figures", lambda _: Show("status"))
    add("who", "list the players online", lambda _: Show("who"))
    add("tables", "list the tables", lambda _: Show("tables"))
    add("bans", "list the bans and mutes in force", lambda _: Show("bans"))
    add("reports", "list the players' reports", lambda _: Show("reports"))
    add("report NUMBER", "read a report, with its chat", lambda a: ReadReport(a.number))
    add("close-report NUMBER", "delete a report", lambda a: CloseReport(a.number))
    add("whois NAME", "show where a player is, or lately was, from", lambda a: Whois(a.name))
    announce = add("announce", "say something to everyone", lambda a: Announce(" ".join(a.text)))
    announce.add_argument("text", metavar="TEXT", nargs="+")
    kick = add("kick NAME", "disconnect a player", lambda a: Kick(a.name, a.reason))
    kick.add_argument("--reason", metavar="TEXT", default="", help="the player is told this")
    for penalty, verb in (("mute", "silence"), ("ban", "keep out")):
        impose = add(
            f"{penalty} TARGET",
            f"{verb} a name, an address, a network or '#REPORT'",
            lambda a: Impose(a.penalty, a.target, a.duration, a.reason, a.force),
        )
        impose.add_argument("--for", dest="duration", metavar="TIME", help='30m, "2 days", ...')
        impose.add_argument("--reason", metavar="TEXT", default="", help="the player is told this")
        impose.add_argument("--force", action="store_true", help="even if it covers loopback")
        lift = add(f"un{penalty} TARGET", f"lift a {penalty}", lambda a: Lift(a.penalty, a.target))
        for command in (impose, lift):
            command.set_defaults(penalty=penalty)
    add("end-table NUMBER", "close a table, and void its game", lambda a: EndTable(a.number))
    add_member_commands(add)
    register = add("add-account NAME", "register a name", _add_account)
    register.add_argument("--full-name", metavar="TEXT", default="", help="in any script")
    allow_look_alikes(register)
    reset = add(
        "reset-password NAME",
        "set an account's password",
        lambda a: SetPassword(a.name, _password(a), new_account=False),
    )
    for command in (register, reset):
        command.epilog = "The password is asked for, or read from standard input."
        command.add_argument("--generate", action="store_true", help="invent one, and print it")
    add("grant-moderator NAME", "make a moderator", lambda a: SetModerator(a.name, True))
    add("revoke-moderator NAME", "unmake a moderator", lambda a: SetModerator(a.name, False))
    add("reload", "read the config again, as SIGHUP does", lambda _: Reload())
    add("backup FILE", "copy the database while the hub runs", lambda _: Backup())
    summary = "put a backup in place of a stopped hub's data, which is set aside"
    restore = commands.add_parser("restore", help=summary, description=summary)
    restore.add_argument("file", metavar="FILE")
    restore.set_defaults(run=_restore)
    _add_common(restore)


def _add_common(parser: ArgumentParser) -> None:
    """These may stand before or after the command, so neither place may reset them."""
    parser.add_argument("--config", metavar="FILE", default=SUPPRESS, help="the hub's config")
    parser.add_argument("--data-dir", metavar="DIR", default=SUPPRESS, help="in place of --config")
    parser.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")


def _run(arguments: Namespace) -> None:
    data_dir = Path(arguments.data_dir or _configured_data_dir(arguments.config))
    request = arguments.request(arguments)
    if isinstance(request, ExportGames):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        print(client.export(data_dir, request).message, file=sys.stderr)
        return
    if isinstance(request, ImportAccounts):
        from gamehub.service.admin.importing import import_accounts

        import_accounts(data_dir, request, arguments)
        return
    reply = (
        client.back_up(data_dir, Path(arguments.file))
        if isinstance(request, Backup)
        else client.ask(data_dir, request)
    )
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # End quietly when piped into head.
    sys.stdout.buffer.write(client.render(reply, arguments.json, arguments.csv))


def _restore(arguments: Namespace) -> None:
    from gamehub.service.admin.restoring import restore
    from gamehub.service.config import find_config, load_config

    # No guessing here: a restore into the wrong directory would replace another hub's data.
    data_dir = arguments.data_dir or load_config(find_config(arguments.config)).data_dir
    done = restore(Path(data_dir), Path(arguments.file))
    print(client.as_json(done) if arguments.json else client.as_text(done))


def _configured_data_dir(named: str | None) -> Path:
    from gamehub.service.admin.locating import find_running_hub  # Slow, and not always needed.
    from gamehub.service.config import find_config

    return find_running_hub(find_config(named))


def _add_account(arguments: Namespace) -> SetPassword:
    password = _password(arguments)
    return SetPassword(arguments.name, password, True, arguments.full_name, arguments.force)


def _password(arguments: Namespace) -> str | None:
    """Never from an argument, which other users and the shell's history can see."""
    if arguments.generate:
        password = None
    elif not sys.stdin.isatty():
        password = sys.stdin.readline().rstrip("\r\n")
    elif (password := getpass("New password: ")) != getpass("Again: "):
        raise StartupError("the passwords differ")
    return password
