"""The ``gamehub`` command. Each subcommand imports what it needs, so that all start quickly."""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gamehub.client.arguments import add_bridge, add_play
from gamehub.service.admin.arguments import add_commands
from gamehub.service.errors import StartupError
from gamehub.version import VERSION


def serve(arguments: Namespace) -> None:
    gc.disable()  # Imports leave little to collect, and the hub then collects on its own terms.
    from twisted.scripts import twistd

    options = twistd.ServerOptions()  # type: ignore[attr-defined, no-untyped-call]
    config = [] if arguments.config is None else ["--config", arguments.config]
    options.parseOptions(["--nodaemon", "--pidfile=", "--umask=077", "gamehub", *config])
    twistd.runApp(options)


def check_config(arguments: Namespace) -> None:
    from gamehub.service.certificate_report import report
    from gamehub.service.config import SYSTEM_CONFIG, find_config
    from gamehub.service.reloading import load_checked

    path = find_config(arguments.file or arguments.config)
    if notes := list(report(load_checked(path))):
        print(*notes, sep="\n")
    verdict = "valid, but see above" if any(n.startswith("Warning") for n in notes) else "good"
    print(
        f"{path} is {verdict}." if path else f"There is no {SYSTEM_CONFIG}, so the defaults apply."
    )


def print_etc(arguments: Namespace) -> None:
    package = Path(__file__).parent
    # A wheel carries them inside the package, and a checkout beside it.
    folder = package / "etc" if (package / "etc").is_dir() else package.parent / "etc"
    names = sorted(path.name for path in folder.iterdir())
    if arguments.name is None:
        print(*names, sep="\n")
    elif arguments.name in names:
        print((folder / arguments.name).read_text("utf-8"), end="")
    else:
        raise StartupError(f"there is no {arguments.name}; there are {', '.join(names)}")


def main() -> None:
    parser = ArgumentParser(prog="gamehub")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("serve", help="run the hub in the foreground")
    command.add_argument("--config", metavar="FILE")
    command.set_defaults(run=serve)

    command = commands.add_parser("check-config", help="say what is wrong with a config")
    command.add_argument("file", metavar="FILE", nargs="?")
    command.add_argument("--config", metavar="FILE", help="the same as FILE")
    command.set_defaults(run=check_config)

    command = commands.add_parser("etc", help="print the sample config or a systemd unit")
    command.add_argument("name", metavar="NAME", nargs="?", help="leave it out for a list")
    command.set_defaults(run=print_etc)

    add_play(commands.add_parser("play", help="play Martian Chess in this terminal"))
    add_bridge(commands.add_parser("bridge", help="let chess-tui play on a hub"))
    add_commands(commands.add_parser("admin", help="manage the hub and its data"))

    arguments = parser.parse_args()
    arguments.run(arguments)
