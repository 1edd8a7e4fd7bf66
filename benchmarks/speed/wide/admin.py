"""The operator's commands, sent straight to the socket so that no start-up is timed."""

import io
from argparse import ArgumentParser
from contextlib import redirect_stdout
from functools import partial

from benchmarks.speed.wide.survey import Survey
from gamehub.service.admin import client
from gamehub.service.admin.arguments import add_commands
from gamehub.service.admin.messages import Backup, ExportGames

_PLAIN = ("status", "who", "tables", "bans", "reports", "accounts", "export-games", "reload")
COMMANDS = {name: name for name in _PLAIN} | {
    "backup": "backup copy",
    "whois": "whois p0",
    "set-full-name": "set-full-name veteran Vera Teran",
    "mark-engine": "mark-engine veteran",
    "rename-account": "rename-account veteran elder",
    "delete-account --erase": "delete-account elder --erase",
    "end-table": "end-table 1",
    "kick": "kick p2",
    "ban a network": "ban 192.0.2.0/24",
    "unban": "unban 192.0.2.0/24",
    "mute a guest": "mute p4",
    "announce": "announce hello",
}

_parser = ArgumentParser()
add_commands(_parser)


def order(survey: Survey, line: str) -> None:
    arguments, data_dir = _parser.parse_args(line.split()), survey.server.folder / "data"
    match request := arguments.request(arguments):
        case ExportGames():
            with redirect_stdout(io.TextIOWrapper(io.BytesIO())):
                client.export(data_dir, request)
        case Backup():
            client.back_up(data_dir, survey.server.folder / arguments.file)
        case _:
            client.ask(data_dir, request)


def measure(survey: Survey) -> None:
    for link in survey.loop.links.values():
        link.may_close = True
    for label, line in COMMANDS.items():
        survey.settle()
        survey.time(label, "admin", partial(order, survey, line))
