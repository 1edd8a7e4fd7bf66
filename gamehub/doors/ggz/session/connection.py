"""One connection to a GGZ door. It becomes either a player's, or the channel for their game."""

from twisted.internet.defer import Deferred

from gamehub.doors.ggz.session.client import GgzSession
from gamehub.doors.ggz.session.context import GgzContext
from gamehub.doors.ggz.wire import markup, requests
from gamehub.doors.ggz.wire.codes import Code, Coded, code_for
from gamehub.doors.ggz.wire.document import DocumentReader, Element
from gamehub.doors.ggz.wire.requests import LoginType
from gamehub.lobby import Cause, Refused, Session, Topic, new_secret, one_line
from gamehub.net.connection import Connection
from gamehub.net.internals import is_encrypted
from gamehub.net.network import Drop

PROTOCOL = "protocol"
# A single byte can be a request to a game, so this many count as one message against the limits.
GAME_BYTES = 64


class GgzConnection(Connection[Element | bytes]):
    def __init__(self, context: GgzContext) -> None:
        self._document = DocumentReader(context.network.limits)
        super().__init__(context.network, context.dialect.door, self._document)
        self._context = context
        self._greeted = False
        self._action = PROTOCOL
        self._client: GgzSession | None = None
        self._channel_for: str | None = None
        self._serves: GgzSession | None = None
        self._expects_line_ending = False

    def opened(self) -> None:
        self._greeted = True
        self.wire.send(self._context.dialect.greeting(self._context.lobby.name))
        self.expect_login()

    def closed(self) -> None:
        if self._serves is not None:
            self._serves.table_session.detach(self)
        if self._client is not None:
            self._client.closed()
        self._client = self._serves = None

    def handle(self, message: Element | bytes) -> None:
        if isinstance(message, bytes):
            self._pass_on(message)
        elif (form := self._context.dialect.forms.get(message.tag)) is not None:
            self._action = form.action
            self._dispatch(form.read(message))

    def refuse(self, refusal: Refused) -> None:
        dialect, client, action = self._context.dialect, self._client, self._action
        if action == PROTOCOL:
            self.expel(refusal, Drop.BAD_INPUT)
            return
        code = code_for(action, refusal)
        if code is Code.WRONG_LOGIN_TYPE and not self._context.lobby.logins.access.guests:
            code = Code.NO_PERMISSION  # No name would do, which only the MOTD can say.
        self.wire.send(dialect.result(action, code))
        if client is None:
            if code is Code.NO_PERMISSION:  # Clients show it as an unknown error.
                self.wire.send(self._context.voice.motd(refusal.message))
            return
        if client.view is not None:
            client.tell(refusal.message, Topic.ANSWER)
        if action in ("launch", "join") and client.session.table_number is None:
            client.table_session.reset_channel()

    def farewell(self, refusal: Refused) -> None:
        """The document is left open: after an end that it did not ask for, ggz-gtk is stuck."""
        dialect, client = self._context.dialect, self._client
        if self._serves is not None:
            return
        if not self._greeted:
            self.wire.send(dialect.greeting(self._context.lobby.name, "full"))
        if client is not None and client.view is not None:
            client.tell(refusal.message, Topic.ANSWER)
        else:
            self.wire.send(self._context.voice.motd(refusal.message))
        if refusal.cause in (Cause.BAD_REQUEST, Cause.TOO_LONG):
            self.wire.send(dialect.result(PROTOCOL, code_for(PROTOCOL, refusal)))

    def _dispatch(self, request: requests.Request) -> None:
        client = self._client
        match request:
            case requests.Data(payload):
                self._pass_on(payload)
            case requests.Pong():
                if client is not None:
                    client.heartbeat.pong()
            case requests.Ping(ping_id):
                self.wire.send(markup.pong(ping_id and one_line(ping_id)))
            case requests.Login():
                self._log_in(request)
            case requests.Channel(name):
                if client is not None:
                    raise Coded(Code.BAD_OPTIONS, "A channel is a connection of its own.")
                self._channel_for = name
            case requests.Logout():
                self._end_session()
            case _ if client is None:
                raise Refused(Cause.NOT_LOGGED_IN, "Log in first.")
            case _:
                client.handle(request)

    def _log_in(self, login: requests.Login) -> None:
        if self._client is not None:
            raise Coded(Code.ALREADY_LOGGED_IN, "You are already logged in.")
        client = GgzSession(self._context, self, login.name)
        if login.kind is LoginType.GUEST:
            session = self._context.lobby.logins.guest(client, login.name)
            self._welcome(client, session, self._context.dialect.result("login"))
        elif login.kind is LoginType.NORMAL:
            self.wait_for(Deferred.fromCoroutine(self._authenticate(client, login)))
        else:
            self.wait_for(Deferred.fromCoroutine(self._register(client, login)))

    async def _authenticate(self, client: GgzSession, login: requests.Login) -> None:
        lobby = self._context.lobby
        # The lobby would take a look-alike, but the client knows itself only by what it typed.
        account = lobby.accounts.find(login.name)
        if account is not None and account.name.lower() != login.name.lower():
            if not lobby.logins.access.guests:  # Only its owner may learn that it exists.
                await lobby.logins.authenticate(client, login.name, login.password)
            raise Refused(Cause.BAD_NAME, f"The account's name is spelled {account.name}.")
        session = await lobby.logins.log_in(client, login.name, login.password)
        self._welcome(client, session, self._context.dialect.result("login"))
        if self.origin.public and not (session.restricted or is_encrypted(self.transport)):
            client.tell(
                "Your password has crossed the internet unencrypted. In the browser, change it, "
                "and make one for GGZ with the command client-password."
            )

    async def _register(self, client: GgzSession, login: requests.Login) -> None:
        password = login.password or new_secret()
        try:
            session = await self._context.lobby.logins.register(client, login.name, password)
        except Refused as refusal:
            if refusal.cause in (Cause.NAME_REGISTERED, Cause.NAME_IN_USE):
                raise Coded(Code.NAME_TAKEN, refusal.message) from None
            raise
        self._welcome(client, session, self._context.dialect.registered(password))

    def _welcome(self, client: GgzSession, session: Session, result: bytes) -> None:
        self._client, self._channel_for = client, None
        client.opened(session)
        self.wire.send(result + self._context.motd())

    def _end_session(self) -> None:
        # A refused channel gets this too, or the client would drop its other connection as well.
        self.wire.send(markup.END)
        if self._channel_for is not None:
            self._become_channel(self._channel_for)
            return
        self.close()
        if self._client is not None:
            self._context.lobby.sessions.quit(self._client.session)

    def _become_channel(self, name: str) -> None:
        player = self._context.lobby.players.find(name)
        clients = () if player is None else (session.client for session in player.sessions)
        owner = next((c for c in clients if c.capabilities is self._context.capabilities), None)
        if (
            isinstance(owner, GgzSession)
            and owner.origin.address == self.origin.address
            and owner.table_session.attach(self)
        ):
            self._serves, self._expects_line_ending = owner, True
        else:
            self.close()

    def _pass_on(self, data: bytes) -> None:
        if (client := self._serves or self._client) is None:
            return
        if self._expects_line_ending:
            # The client ends its last line of XML, perhaps late. That is not the game's.
            if data == b"\r" and not client.runs_game:
                return
            self._expects_line_ending = False
            data = data[2:] if data.startswith(b"\r\n") else data.removeprefix(b"\n")
        if len(data) > GAME_BYTES:
            self._document.put_back(data[GAME_BYTES:])
        client.table_session.feed(data[:GAME_BYTES])
