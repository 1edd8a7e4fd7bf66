"""Asking someone to a table: invitations and rematches. They are kept by key, not by name."""

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.play.records import GameRecord, SeatRecord
from gamehub.lobby.rooms.chat import Chat
from gamehub.lobby.rooms.ignores import Ignores
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import Invited, Summoned
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.seating import Seating
from gamehub.lobby.tables.seats import Bot, Reserved
from gamehub.lobby.tables.table import State, Table, TablePlan, Terms

REMATCH_SECONDS = 120


class Challenges(SessionListener):
    def __init__(
        self,
        clock: IReactorTime,
        players: Registry,
        rooms: Rooms,
        chat: Chat,
        private: PrivateMessages,
        ignoring: Ignores,
        archive: Archive,
        tables: Tables,
        lifecycle: Lifecycle,
        seating: Seating,
    ) -> None:
        self._clock = clock
        self._players = players
        self._rooms = rooms
        self._chat = chat
        self._private = private
        self._ignoring = ignoring
        self._archive = archive
        self._tables = tables
        self._lifecycle = lifecycle
        self._seating = seating

    def invite(self, session: Session, name: str) -> Player:
        table, _ = self._tables.require_seat(session)
        self._chat.check_may_speak(session)
        guest = self._reachable(self._private.recipient(name), table.terms)
        if table.number in guest.tables or guest in table.spectators:
            raise Refused(Cause.AT_TABLE, f"{guest.name} is already at this table.")
        self._offer(table, guest, session.player)
        return guest

    def rematch(self, session: Session) -> Table:
        """Summon the session to a table like its last, with the seats moved round by one."""
        player, current = session.player, self._tables.current(session)
        game_id = self._archive.last_game_of(player)
        if current is not None and current.match is not None and current.state is State.FINISHED:
            game_id = current.match.record.id
        if game_id is None:
            raise Refused(Cause.NOT_AT_TABLE, "You have not finished a game yet.")
        record = self._archive.game(player, game_id).record
        if not any(seat.key in player.keys for seat in record.seats):
            raise Refused(Cause.NOT_ALLOWED, "You did not play in that game.")
        terms = Terms(
            self._rooms.find_game(record.game),
            record.options,
            record.time_control,
            record.casual,
            record.private,
        )
        table = self._find_rematch(record, player)
        if table is None or table.number not in player.tables:
            self._seating.check_may_sit(session, terms)
        table = table or self._open_rematch(session, record, terms)
        session.notify(Summoned(table))
        return table

    def opened(self, session: Session, previous: Session | None) -> None:
        player = session.player
        for table in self._tables.expecting(player):
            by = next(filter(None, map(table.guest_list.get, player.keys)), None)
            if by is not None and table.state is not State.FINISHED:
                session.notify(Invited(table, by))

    def switched(self, session: Session, before: Player) -> None:
        self.opened(session, None)

    def guest_left(self, player: Player) -> None:
        for table in self._tables.expecting(player):
            table.guest_list.pop(player.key, None)
            self._tables.changed(table)

    def _find_rematch(self, record: GameRecord, player: Player) -> Table | None:
        for table in (*self._tables.of(player), *self._tables.expecting(player)):
            if table.rematch_of == record.id and table.match is None:
                return table
        return None

    def _open_rematch(self, session: Session, record: GameRecord, terms: Terms) -> Table:
        rotated = (*record.seats[1:], record.seats[0])
        people = [
            self._player_of(seat, terms) if seat.bot is None else Bot(seat.bot) for seat in rotated
        ]
        others = [
            each for each in people if isinstance(each, Player) and each is not session.player
        ]
        if others:
            self._chat.check_may_speak(session)
        seats = [each if isinstance(each, Bot) else Reserved.for_player(each) for each in people]
        table = self._seating.open_unseated(session, TablePlan(terms, seats))
        table.rematch_of = record.id
        self._clock.callLater(REMATCH_SECONDS, self._close_if_unused, table.number)
        for other in others:
            self._offer(table, other, session.player)
        return table

    def _player_of(self, seat: SeatRecord, terms: Terms) -> Player:
        player = self._players.by_key(seat.key or "")
        if player is None and seat.account is not None:
            player = self._private.recipient(seat.name)
        if player is None or seat.key not in player.keys:
            raise Refused(Cause.NO_PLAYER, f"{seat.name} has gone.")
        return self._reachable(player, terms)

    def _reachable(self, player: Player, terms: Terms) -> Player:
        if not (player.sessions or player.held or terms.correspondence):
            raise Refused(Cause.NO_PLAYER, f"{player.name} is not online.")
        return player

    def _offer(self, table: Table, guest: Player, host: Player) -> None:
        if not self._ignoring.shuts_out(guest, host):
            self._tables.let_in(table, guest, host.name)
            guest.notify(Invited(table, host.name))

    def _close_if_unused(self, number: int) -> None:
        table = self._tables.find(number)
        if table is not None and table.match is None and not table.players():
            self._lifecycle.close(table)
