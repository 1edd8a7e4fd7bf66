"""A client that has said hello, and speaks in lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from twisted.internet.defer import Deferred
from zope.interface import implementer

from gamehub.doors.interface import DoorContext
from gamehub.doors.relay import chess_tui
from gamehub.doors.relay.bare import COLOURS, Message
from gamehub.doors.relay.lines import Line, encode
from gamehub.doors.relay.silent import seek
from gamehub.games.chess import Chess
from gamehub.games.interface import IGame
from gamehub.lobby import (
    Capabilities,
    Cause,
    Ended,
    Event,
    Exit,
    IAnnouncer,
    IClient,
    Moved,
    Refused,
    Scope,
    Seated,
    Session,
    Started,
    State,
    Summoned,
    TokenIssued,
    Topic,
    Unseated,
    Welcomed,
    first_word,
    narrate,
    with_device_tokens,
)
from gamehub.net.chat import as_news
from gamehub.net.connection import Connection

CAPABILITIES = Capabilities("relay", reconnects=True)
WITH_CHESS_TUI = replace(CAPABILITIES, casual_only=True, draws_side=False)
"""A board that waits is White already, and cannot change sides."""

MOVE = re.compile(r"(?:[a-h][1-8]){2}[qrbn]?")


@implementer(IClient)
class NamedClient:
    capabilities = CAPABILITIES

    def __init__(
        self, context: DoorContext, connection: Connection[Message], announcer: IAnnouncer
    ) -> None:
        self.origin = connection.origin
        self.wire = connection.wire
        self.announcer = announcer
        self._lobby = context.lobby
        self._commands = context.commands
        self._tournaments = context.tournaments
        self._connection = connection
        self._session: Session | None = None
        self._wants_codes = False
        self._keeps_devices = False
        self._awaits_own_move = False

    @property
    def round_trip(self) -> float:
        return self._connection.round_trip

    def handle(self, line: Line) -> None:
        kind, rest = line.split()
        lobby, session = self._lobby, self._session
        if not kind:
            return
        if kind == "quit":
            self._connection.close()
            if session is not None:
                lobby.sessions.quit(session)
        elif kind == "board":
            self._declare_board(rest)
        elif kind == "codes":
            self._wants_codes = True
        elif kind == "device":
            self.origin = with_device_tokens(self.origin, rest.split())
            self._keeps_devices = True
        elif session is None:
            self._hello(kind, rest)
        elif MOVE.fullmatch(kind) and not rest:
            lobby.move(session, kind)
            self._awaits_own_move = True
        elif kind == "say":
            self._connection.wait_for(self._commands.say_here(session, rest))
        elif kind == "shout":
            self._connection.wait_for(self._commands.say(session, Scope.SHOUT, rest))
        elif kind.startswith("/"):
            self._connection.wait_for(self._commands.say_here(session, f"{kind} {rest}"))
        elif kind == "ended":
            if session.table_number is not None:  # It may cross with the hub's own.
                lobby.seating.leave(session)
        elif kind == "seek":
            if session.table_number is None:
                self._seek(session)
        elif kind == "ping":  # Tells the client that all it sent before has been answered.
            self.wire.send(encode("pong"))
        elif kind == "hello":
            raise Refused(Cause.BAD_REQUEST, "You have said hello. Use /name or /login.")
        else:
            raise Refused(Cause.BAD_REQUEST, "Send say TEXT, shout TEXT, a move, ended or /help.")

    def closed(self) -> None:
        if self._session is not None:
            self._lobby.sessions.drop(self._session)

    def send_code(self, kind: str, code: str) -> None:
        """A line that only those who have asked for codes get."""
        if self._wants_codes:
            self.wire.send(encode(kind, code))

    def can_show(self, game: IGame, watching: bool) -> bool:
        return game.key == Chess.key

    def notify(self, event: Event) -> None:
        send, session = self.wire.send, self._session
        assert session is not None
        if self.capabilities is WITH_CHESS_TUI:
            chess_tui.allow_for_lost_moves(
                event, self._lobby.tables.current(session), session.player
            )
        if isinstance(event, Moved):
            if session.player not in event.match.players:
                self._connection.network.outbox.send_in_bulk(encode(event.move), self.wire)
            elif not self._awaits_own_move:  # Another session of the same player may have made it.
                send(encode(event.move))
            else:
                self.send_code("played", event.move)
            self._awaits_own_move = False
            return
        if (info := narrate(event)) is not None:
            code = encode("code", info.topic) if self._wants_codes else b""
            send(as_news(info.topic, code + encode("info", info.text)))
        match event:
            case Welcomed(player):
                self._connection.welcomed(session)
                send(encode("welcome", player.name))
                if self._keeps_devices and (device := self._lobby.logins.device_token_for(session)):
                    send(encode("device", device))
            case Summoned(table):
                self._lobby.seating.follow(session, table)
            case Seated(table, snapshot, seat):
                self._awaits_own_move = False
                pace = "correspondence" if table.terms.correspondence else "live"
                self.send_code("table", f"{table.number} {pace}")
                if table.arranged:
                    self.send_code("arranged", str(table.number))
                if seat is not None and session.player.secret is not None:
                    self.send_code("token", session.player.secret)
                send(encode("watching") if seat is None else COLOURS[seat] + b"\n")
                if table.match is not None and snapshot.state is not State.WAITING:
                    send(encode("s") + encode("moves", *table.match.moves))
            case Started():
                send(encode("s"))
            case TokenIssued(token):
                send(encode("token", token))
            case Ended():
                send(encode("ended"))
            case Unseated(_, why) if why not in (Exit.GAME_OVER, Exit.ANNULLED):
                send(encode("ended"))

    def dismiss(self, reason: Refused) -> None:
        self._connection.expel(reason)

    def _seek(self, session: Session) -> None:
        """A casual game would make a player miss their next round."""
        tournament = self._tournaments.entering.awaited_in(session.player, Chess.key)
        if (busy := self._lobby.arranging.busy_at(session.player)) is not None and busy.arranged:
            self._lobby.seating.go(session, busy)
        elif tournament is None or busy is not None:
            seek(self._lobby, session)
        elif not self._lobby.arranging.call(session.player):
            self.send_code("awaited", str(tournament.number))
            text = "You will be seated when you are paired. For a game meanwhile: /play chess"
            tournament.inform(session.player, Topic.EVENT, text)

    def _hello(self, kind: str, rest: str) -> None:
        if kind != "hello":
            raise Refused(Cause.NOT_LOGGED_IN, "Start with: hello NAME")
        name, password = first_word(rest)
        if password:
            self._connection.wait_for(Deferred.fromCoroutine(self._log_in(name, password)))
        else:
            with self._asking_for_password():
                self._session = self._lobby.logins.guest(self, name or None)

    async def _log_in(self, name: str, password: str) -> None:
        with self._asking_for_password():
            self._session = await self._lobby.logins.log_in(self, name, password)

    @contextmanager
    def _asking_for_password(self) -> Iterator[None]:
        """Marks the errors that the right password would cure, so that a client can prompt."""
        try:
            yield
        except Refused as refusal:
            if refusal.cause in (Cause.NAME_REGISTERED, Cause.WRONG_PASSWORD):
                self.wire.send(encode("password"))
            raise

    def _declare_board(self, board: str) -> None:
        if board != "chess-tui":
            raise Refused(Cause.BAD_REQUEST, "The only board with known limits is chess-tui.")
        if self._session is not None and self._session.table_number is not None:
            raise Refused(Cause.AT_TABLE, "Declare the board before you sit down.")
        self.capabilities = WITH_CHESS_TUI
