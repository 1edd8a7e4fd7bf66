"""One mchess client."""

from zope.interface import implementer

from gamehub.doors.interface import DoorContext
from gamehub.doors.mchess.codec import encode_info, encode_refusal, encode_seat
from gamehub.doors.spectators import game_sender
from gamehub.games.interface import IGame
from gamehub.games.martian import MartianChess
from gamehub.lobby import (
    OPEN,
    Capabilities,
    Cause,
    Ended,
    Event,
    IAnnouncer,
    IClient,
    Moved,
    Refused,
    Scope,
    Seated,
    Session,
    Summoned,
    Table,
    TablePlan,
    Terms,
    TokenIssued,
    Unseated,
    Welcomed,
    describe_table,
    first_word,
    narrate,
    with_device_tokens,
)
from gamehub.net.chat import as_news
from gamehub.net.connection import Connection
from gamehub.net.live_list import LiveList
from gamehub.streams.martian.frames import Frame, FrameReader, encode
from gamehub.streams.martian.stream import MartianStream


@implementer(IClient)
class MchessConnection(Connection[Frame]):
    capabilities = Capabilities("mchess", shows_takebacks=True, changes_seat=True)
    speaks_first = True
    _session: Session
    _stream: MartianStream

    def __init__(self, context: DoorContext, games: LiveList, announcer: IAnnouncer) -> None:
        super().__init__(context.network, self.capabilities.door, FrameReader())
        self.announcer = announcer
        self._lobby = context.lobby
        self._commands = context.commands
        self._games = games
        self._in_waiting_area = False
        self._confirmed: Table | None = None
        self._wants_codes = False
        self._keeps_devices = False

    def opened(self) -> None:
        greeting = f"Welcome to {self._lobby.name}. {self._lobby.motd}"
        self.wire.send(encode(b"DUDE", greeting.strip()))
        self._session = self._lobby.logins.guest(self)
        self._stream = MartianStream(self._lobby, self._session, self.wire.send)

    def closed(self) -> None:
        self._games.remove(self)
        if hasattr(self, "_session"):  # A ban may have come during the TLS handshake.
            self._lobby.sessions.drop(self._session)

    def handle(self, frame: Frame) -> None:
        lobby, session = self._lobby, self._session
        match frame.keyword:
            case b"TALK":
                self.wait_for(self._commands.say_here(session, frame.text()))
            case b"SHOU":
                self.wait_for(self._commands.say(session, Scope.SHOUT, frame.text()))
            case b"NAME":
                lobby.logins.give_name(session, frame.text())
                self._okay(f"You are {session.player.name}.")
            case b"NEWG":
                self._open_table(frame.text())
            case b"JOIN":
                self._join_table(*first_word(frame.text()))
            case b"NEWC":
                lobby.hosting.add_bot(session)
                self._okay("A bot sits down.")
            case b"LOCK":
                lobby.hosting.lock(session, locked=True)
                self._okay("The table is locked.")
            case b"ULCK":
                lobby.hosting.lock(session, locked=False)
                self._okay("The table is unlocked.")
            case b"EXIT":
                lobby.seating.leave(session)
                self._okay("You are in the waiting area.")
            case b"QUIT":
                self._okay("Goodbye.")
                self.close()
                lobby.sessions.quit(session)
            case b"CODE":
                self._wants_codes = True
                self._okay("Codes are on.")
                self.wire.send(encode(b"NAME", session.player.name))
            case b"DEVC":
                self.origin = with_device_tokens(self.origin, frame.text().split())
                self._keeps_devices = True
                self._okay("Device tokens are on.")
            case _:
                self._stream.handle(frame)

    def refuse(self, refusal: Refused) -> None:
        self.wire.send(encode_refusal(refusal, self._wants_codes))

    def farewell(self, refusal: Refused) -> None:
        self.wire.send(encode_refusal(refusal, self._wants_codes, final=True))

    def can_show(self, game: IGame, watching: bool) -> bool:
        return game.key == MartianChess.key

    def notify(self, event: Event) -> None:
        match event:
            case Moved():
                self._stream.notify(event)
                return
            case Welcomed(player):
                self.welcomed(self._session)
                if self._wants_codes:
                    self.wire.send(encode(b"NAME", player.name))
                logins = self._lobby.logins
                if self._keeps_devices and (device := logins.device_token_for(self._session)):
                    self.wire.send(encode(b"DEVC", device))
                self._update_waiting_area()
            case Summoned(table):
                self._lobby.seating.follow(self._session, table)
            case Seated(table):
                send = game_sender(self, self._session, event)
                self._stream = MartianStream(self._lobby, self._session, send)
                if table is not self._confirmed:
                    self._confirm_seat(b"JOIN", table)
                self._confirmed = None
                if self._wants_codes and (secret := self._session.player.secret) is not None:
                    self.wire.send(encode(b"TOKN", secret))
                self._update_waiting_area()
            case Unseated():
                self._update_waiting_area()
            case TokenIssued(token) if self._wants_codes:
                self.wire.send(encode(b"TOKN", token))
        if not isinstance(event, Seated | Ended) and (info := narrate(event)) is not None:
            self.wire.send(as_news(info.topic, encode_info(info, self._wants_codes)))
        self._stream.notify(event)

    def dismiss(self, reason: Refused) -> None:
        self.expel(reason)

    def _open_table(self, name: str) -> None:
        lobby, session = self._lobby, self._session
        if (game := lobby.rooms.games.get(MartianChess.key)) is None:
            raise Refused(Cause.NO_ROOM, "This hub has no room for Martian Chess.")
        plan = TablePlan(Terms(game), [OPEN] * game.seat_counts[-1], starts_when_full=False)
        if name:  # A refusal must change nothing, the name included.
            lobby.seating.check_may_sit(session, plan.terms)
            lobby.logins.rename(session, name)
        self._confirm_seat(b"NEWG", lobby.seating.open(session, plan))

    def _join_table(self, number_or_token: str, name: str) -> None:
        lobby, session = self._lobby, self._session
        table = lobby.tables.resolve(number_or_token, session.player)
        if table is lobby.tables.current(session) and table.seat_of(session.player) is not None:
            raise Refused(Cause.AT_TABLE, f"You are already at table {table.number}.")
        if name and name.lower() != session.player.name.lower():
            lobby.seating.check_join(session, table, name=name)
            lobby.logins.rename(session, name)
            table = lobby.tables.resolve(number_or_token, session.player)
        lobby.seating.join(session, table)
        self._confirm_seat(b"JOIN", table)

    def _confirm_seat(self, keyword: bytes, table: Table) -> None:
        self._confirmed = table
        self.wire.send(encode_seat(keyword, table.number, describe_table(table)))

    def _update_waiting_area(self) -> None:
        waits = self._session.player.admitted and self._session.table_number is None
        if waits and not self._in_waiting_area:
            self._games.add(self)
        elif not waits:
            self._games.remove(self)
        self._in_waiting_area = waits

    def _okay(self, text: str) -> None:
        self.wire.send(encode(b"OKAY", text))
