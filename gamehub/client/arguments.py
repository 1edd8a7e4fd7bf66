"""The command lines of both clients. Neither is imported until it runs."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamehub.client.address import Address

MCHESS_PORT = 6243
RELAY_PORT = 2308

NO_TEXTUAL = (
    "gamehub play needs Textual, which comes with the play extra. In gamehub's checkout, run: "
    "pip install '.[play]'. From a git URL, run: pip install 'gamehub[play] @ git+URL'."
)


def add_play(parser: ArgumentParser) -> None:
    where = f"HOST or HOST:PORT (default: this machine, port {MCHESS_PORT})"
    parser.add_argument("host", metavar="HOST", nargs="?", default="localhost", help=where)
    _add_shared(parser, _play)


def add_bridge(parser: ArgumentParser) -> None:
    where = f"HOST or HOST:PORT (default port: {RELAY_PORT})"
    parser.add_argument("host", metavar="HOST", help=where)
    _add_shared(parser, _bridge)
    parser.add_argument("--listen", metavar="PORT", type=port, help="the port for chess-tui")


def port(text: str) -> int:
    if not 0 <= (number := int(text)) <= 0xFFFF:
        raise ValueError(text)
    return number


def fingerprint(text: str) -> str:
    if not re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", text):
        raise ValueError(text)
    return text


def _add_shared(parser: ArgumentParser, client: Callable[[Namespace], None]) -> None:
    parser.add_argument("--name", help="play under this name; a password is asked for if needed")
    parser.add_argument("--tls", action="store_true", help="insist on an authority's certificate")
    parser.add_argument("--ca", metavar="FILE", help="insist on an authority in this PEM file")
    parser.add_argument(
        "--fingerprint", metavar="SHA256:...", type=fingerprint, help="insist on this key; keep it"
    )
    parser.add_argument("--plain", action="store_true", help="no TLS: passwords travel in clear")
    parser.set_defaults(run=partial(_run, client))


def _run(client: Callable[[Namespace], None], arguments: Namespace) -> None:
    from gamehub.client.address import ClientError
    from gamehub.lobby import Refused, check_name, one_line

    try:
        if arguments.name is not None:
            check_name(arguments.name)
        client(arguments)
    except (ClientError, Refused) as error:
        sys.exit(one_line(str(error)))
    except KeyboardInterrupt:
        sys.exit(130)


def _play(arguments: Namespace) -> None:
    if find_spec("textual") is None:
        sys.exit(NO_TEXTUAL)
    from gamehub.client.play.main import run

    sys.exit(run(_address(arguments, MCHESS_PORT), arguments.name))


def _bridge(arguments: Namespace) -> None:
    from gamehub.client.bridge.main import run

    run(_address(arguments, RELAY_PORT), arguments.name, arguments.listen)


def _address(arguments: Namespace, default_port: int) -> "Address":
    from gamehub.client.address import ClientError, Security, parse_address

    security = Security.AUTHORITY if arguments.tls or arguments.ca else Security.FIRST_USE
    if arguments.plain:
        if security is Security.AUTHORITY or arguments.fingerprint:
            raise ClientError("--plain cannot go with --tls, --ca or --fingerprint.")
        security = Security.PLAIN
    return parse_address(
        arguments.host, default_port, security, arguments.ca, arguments.fingerprint
    )
