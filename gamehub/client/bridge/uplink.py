"""The connection to the hub: logging in, and coming back for as long as it takes."""

from collections.abc import Awaitable, Callable
from typing import Protocol as TypingProtocol

from twisted.internet.interfaces import IReactorTime
from twisted.internet.protocol import Protocol
from twisted.internet.task import deferLater

from gamehub.client.address import CONNECT_SECONDS, Address, ClientError
from gamehub.client.bridge.core import Bridge
from gamehub.client.bridge.protocol import HubProtocol, PasswordNeeded
from gamehub.client.devices import keep_device_token
from gamehub.client.identity import Identity
from gamehub.client.passwords import complete, prompts
from gamehub.client.retry import Dismissed, retry_delays
from gamehub.client.trust import KeyChanged
from gamehub.lobby import Refused, action_in, clean, first_word
from gamehub.net.internals import abort

_CHAT_MARKS = {"said": "<{}>", "shouted": "<{}> shouts:", "told": "<{}> to you:"}
_ACTION_MARKS = {"shout": "To all: ", "private": "To you: "}

Dial = Callable[[Protocol], Awaitable[None]]


class Terminal(TypingProtocol):
    def show(self, text: str) -> None: ...

    async def ask_password(self, prompt: str) -> str:
        """The next line that is typed, which is not shown. Fails with `ClientError` at EOF."""


class Uplink:
    def __init__(
        self,
        clock: IReactorTime,
        address: Address,
        dial: Dial,
        name: str | None,
        bridge: Bridge,
        terminal: Terminal,
    ) -> None:
        self._clock = clock
        self._address = address
        self._dial = dial
        self._bridge = bridge
        self._terminal = terminal
        self._identity = Identity(name)
        self._link: HubProtocol | None = None
        self._quitting = False

    async def run(self, on_first_welcome: Callable[[], None]) -> None:
        """Returns when the player quits."""
        link = await self._log_in(returning=False)
        on_first_welcome()
        while True:
            self._link = link
            self._bridge.hub_connected(link.send)
            dismissed = await link.lost
            self._link = None
            self._bridge.hub_disconnected()
            if self._quitting:
                return
            if dismissed is not None:
                raise dismissed
            self._terminal.show("* The connection is lost. Trying again; leave the board as it is.")
            link = await self._reconnect()

    async def typed(self, line: str) -> None:
        answers = []
        for prompt in prompts(line):
            if not (password := await self._terminal.ask_password(prompt)):
                return
            answers.append(password)
        try:
            line = clean(complete(line, answers))
        except Refused as refusal:
            self._terminal.show(f"! {refusal.message}")
            return
        if not line:
            return
        if self._link is None:
            self._terminal.show("! Not sent: the hub is not connected. Ctrl-C gives up waiting.")
        elif line.lower() == "/quit":
            self._quitting = True
            self._link.send("quit")
        elif line.startswith("/") and action_in(line) is None:
            self._identity.typed(line)
            self._bridge.send_command(f"say {line}")
        else:
            self._link.send(f"say {line}")

    async def _reconnect(self) -> HubProtocol:
        delays, last_problem = retry_delays(), ""
        while True:
            await deferLater(self._clock, next(delays))
            try:
                return await self._log_in(returning=True)
            except (PasswordNeeded, Dismissed, KeyChanged):
                raise
            except ClientError as error:
                if str(error) != last_problem:
                    self._terminal.show(f"! {error}")
                last_problem = str(error)

    async def _log_in(self, returning: bool) -> HubProtocol:
        identity = self._identity
        if returning and identity.password is None:
            link = await self._greet("hello", returning)
            for command in identity.commands_to_return():
                link.send(command)
            return link
        while True:
            try:
                hello = f"hello {identity.name or ''} {identity.password or ''}"
                return await self._greet(hello, returning)
            except PasswordNeeded as error:
                if identity.password:
                    self._terminal.show(f"! {error}")
                try:
                    prompt = f"Password for {identity.name}: "
                    identity.password = await self._terminal.ask_password(prompt)
                except ClientError:
                    raise error from None

    async def _greet(self, hello: str, returning: bool) -> HubProtocol:
        link = HubProtocol(self._address, hello, self._line_received)
        await self._dial(link)
        timer = self._clock.callLater(CONNECT_SECONDS, abort, link.transport)
        try:
            name = await link.welcomed
        except ClientError:
            link.transport.loseConnection()
            raise
        finally:
            if timer.active():
                timer.cancel()
        self._terminal.show(
            "* Connected again." if returning else f"* You are on {self._address} as {name}."
        )
        return link

    def _line_received(self, kind: str, rest: str, code: str) -> None:
        show, identity = self._terminal.show, self._identity
        if kind in _CHAT_MARKS:
            speaker, text = first_word(rest)
            show(f"{_CHAT_MARKS[kind].format(speaker)} {text}")
        elif kind == "acted":  # Not after a star, which here marks the hub's own words.
            scope, action = first_word(rest)
            show(f"{_ACTION_MARKS.get(scope, '')}<{action}>")
        elif kind == "info":
            identity.informed(code)
            show(f"* {rest}")
        elif kind == "error":
            if identity.refused(code):
                show(f"! {rest}")
        elif kind == "welcome":
            identity.named(rest)
        elif kind == "token":
            identity.token_issued(rest)
        elif kind == "device":
            keep_device_token(self._address, rest)
        else:
            self._bridge.line_received(kind, rest)
