"""The dialogue at ``login:``."""

import re
from collections.abc import Callable
from enum import Enum, auto

from twisted.internet.defer import Deferred

from gamehub.doors.ics.wire import text
from gamehub.doors.ics.wire.games import Person
from gamehub.doors.ics.wire.handles import name_of
from gamehub.doors.ics.wire.telnet import HIDE_INPUT, SHOW_INPUT, Line, Message
from gamehub.lobby import (
    Cause,
    IClient,
    Lobby,
    Refused,
    Session,
    check_name,
    check_spelling,
    is_guest_name,
)
from gamehub.net.connection import Connection
from gamehub.net.network import Drop

ANY_GUEST = "guest"
MAX_TRIES = 5
"""Fewer than a browser has headers, so that no web page can have one log in."""

_AS_A_GUEST = "Press return to enter the server as a guest."
_AS_ITS_OWNER = "If the account of that name is yours, type its password."
_OTHER_SERVERS = re.compile(r"(?<=chessclub)\.com|(?<=chess)\.net")

# PyChess waits for ever unless it sees one of these, or the connection closes.
_RETRIES = {
    Cause.WRONG_PASSWORD: "**** Invalid password! ****",
    Cause.NAME_IN_USE: "That name is already logged in.",
    **dict.fromkeys(
        (Cause.BAD_NAME, Cause.TOO_LONG, Cause.NAME_REGISTERED, Cause.NO_ACCOUNT), "Try again."
    ),
    Cause.NOT_ALLOWED: "Here, guest connections have been prevented.",
}


class Awaiting(Enum):
    NAME = auto()
    PASSWORD = auto()
    RETURN = auto()
    PASSWORD_OR_RETURN = auto()


class Login:
    def __init__(
        self,
        lobby: Lobby,
        connection: Connection[Message],
        client: IClient,
        on_success: Callable[[Session], None],
    ) -> None:
        self._lobby = lobby
        self._connection = connection
        self._client = client
        self._on_success = on_success
        self._send = connection.wire.send
        self._awaiting = Awaiting.NAME
        self._name: str | None = None
        self._tries = 0

    def greet(self) -> None:
        guests = self._lobby.logins.access.guests
        how = f'Give your name, or "{ANY_GUEST}".' if guests else "Give your account's name."
        self._ask_name(text.defuse(_hide_other_servers(f"Welcome to {self._lobby.name}.")), how)

    def handle(self, line: Line) -> Deferred[None] | None:
        if self._awaiting is Awaiting.PASSWORD_OR_RETURN and not line.text().strip():
            self._send(SHOW_INPUT)
            self._awaiting, self._name = Awaiting.RETURN, None
        if self._awaiting in (Awaiting.PASSWORD, Awaiting.PASSWORD_OR_RETURN):
            self._send(SHOW_INPUT)
            return Deferred.fromCoroutine(self._log_in(line.text()))
        if self._awaiting is Awaiting.RETURN:
            self._on_success(self._lobby.logins.guest(self._client, self._name))
        elif line.is_timeseal():
            raise Refused(Cause.BAD_REQUEST, "This hub has no timeseal. Connect without it.")
        elif word := line.text().strip():
            # Nobody logs in by a guest's handle, so a word that reads as one is a name.
            self._take_name(word if is_guest_name(name := name_of(word)) else name)
        else:
            self._ask_name()
        return None

    def refuse(self, refusal: Refused) -> None:
        self._tries += 1
        if refusal.cause not in _RETRIES:
            self._connection.expel(refusal)
        elif self._tries >= MAX_TRIES:
            self._connection.expel(refusal, Drop.BAD_INPUT)
        else:
            self._ask_name(text.refusal(refusal), _RETRIES[refusal.cause])

    def _ask_name(self, *before: str) -> None:
        self._awaiting = Awaiting.NAME
        self._send(text.lines(*before, "", "login: "))

    def _take_name(self, name: str) -> None:
        check_spelling(name)
        guests, self._name = self._lobby.logins.access.guests, name
        registered = self._lobby.accounts.find(name) is not None
        if name.lower() == ANY_GUEST and not guests:
            # The same whether or not an account has this name, which must not be revealed.
            refusal = Refused(Cause.NOT_ALLOWED, "This hub takes no guests.")
            self._ask_password(text.refusal(refusal), _RETRIES[refusal.cause], _AS_ITS_OWNER)
        elif name.lower() == ANY_GUEST and registered:
            # Clients send this name for any guest, so its account must not shut them out.
            self._awaiting = Awaiting.PASSWORD_OR_RETURN
            self._send(HIDE_INPUT + text.lines(_AS_ITS_OWNER, _AS_A_GUEST, ""))
        elif name.lower() == ANY_GUEST:
            self._name = None
            self._ask_return(_AS_A_GUEST)
        elif registered or not guests:
            self._ask_password("That may be a registered name. If it is yours, type the password.")
        else:
            check_name(name)
            self._ask_return(
                f'"{name}" is not a registered name, so your games will be unrated.',
                f'Press return to enter the server as "{name}".',
            )

    def _ask_password(self, *lines: str) -> None:
        self._awaiting = Awaiting.PASSWORD
        # Scid knows the prompt only if nothing else is on its line.
        self._send(HIDE_INPUT + text.lines(*lines, "", "password: "))

    def _ask_return(self, *lines: str) -> None:
        self._awaiting = Awaiting.RETURN
        self._send(text.lines(*lines, ""))

    async def _log_in(self, password: str) -> None:
        assert self._name is not None
        self._on_success(await self._lobby.logins.log_in(self._client, self._name, password))


def _hide_other_servers(greeting: str) -> str:
    """Before its first prompt, xboard takes such a host name to mean another protocol."""
    return _OTHER_SERVERS.sub(lambda domain: domain[0].upper(), greeting)


def welcome(person: Person, motd: str) -> list[str]:
    return [
        f'Logging you in as "{person.handle}"; "help" explains how to play and talk.',
        f"**** Starting FICS session as {person.titled} ****",
        *map(text.remark, _hide_other_servers(motd).splitlines()),
    ]
