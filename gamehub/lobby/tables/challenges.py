"""Asking someone to a table: by a challenge, an invitation or a rematch."""

from collections.abc import Sequence
from dataclasses import replace

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.play.archive import Archive
from gamehub.lobby.play.records import GameRecord, SeatRecord
from gamehub.lobby.rooms.chat import Chat
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.rooms.rooms import Rooms
from gamehub.lobby.tables import pairing
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.pending import PendingChallenges
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seating import Seating
from gamehub.lobby.tables.seats import OPEN, Bot, Reserved, Seat, claims_of
from gamehub.lobby.tables.table import ChallengeKind, State, Table, TablePlan, Terms

UNUSED_TABLE_SECONDS = 120
MAX_CHALLENGES_AT_TABLE = 40


class Challenges:
    """To ask again changes nothing. To ask for what the other has asked for accepts it."""

    def __init__(
        self,
        clock: IReactorTime,
        players: Registry,
        rooms: Rooms,
        chat: Chat,
        private: PrivateMessages,
        archive: Archive,
        tables: Tables,
        roster: Roster,
        lifecycle: Lifecycle,
        seating: Seating,
        pending: PendingChallenges,
    ) -> None:
        self._clock = clock
        self._players = players
        self._rooms = rooms
        self._chat = chat
        self._private = private
        self._archive = archive
        self._tables = tables
        self._roster = roster
        self._lifecycle = lifecycle
        self._seating = seating
        self._pending = pending

    def challenge(self, session: Session, name: str, plan: TablePlan) -> Table:
        """Open a table for the two. It replaces an earlier challenge of theirs on other terms."""
        player, terms = session.player, self._lifecycle.check(plan).terms
        session.require_admitted()
        rival = self._reachable(self._private.recipient(name), terms)
        if rival is player:
            raise Refused(Cause.BAD_REQUEST, "You cannot challenge yourself.")
        for table, theirs in self._pending.received(player):
            crossed = theirs.sender_key in rival.keys and theirs.holds_seat
            if crossed and pairing.is_as_planned(table, plan, session):
                self._seating.take_place(session, table)
                return table
        earlier = [
            (table, own)
            for table, own in self._pending.sent(player)
            if own.recipient_key in rival.keys and own.kind is ChallengeKind.CHALLENGE
        ]
        for table, _ in earlier:
            if pairing.is_as_planned(table, plan, session):
                self._seating.take_place(session, table)
                return table

        self._seating.check_may_sit(session, terms, switching=True)
        _check_can_play(rival, terms)
        seats: list[Seat] = [OPEN if isinstance(seat, Reserved) else seat for seat in plan.seats]
        seats[self._seating.own_seat(player, plan)] = Reserved.for_player(player)
        if OPEN not in seats:
            raise Refused(Cause.BAD_SEAT, f"The table has no seat for {rival.name}.")
        seats[seats.index(OPEN)] = Reserved.for_player(rival)
        table = self._open(session, replace(plan, seats=seats), [rival])
        for each in earlier:
            self._pending.supersede(*each)
        self._pending.add(table, ChallengeKind.CHALLENGE, player, rival)
        self._seating.take_place(session, table)
        return table

    def invite(self, session: Session, name: str) -> Player:
        """To the session's table. With no seat left to hold, they are asked to watch."""
        table, _ = self._tables.require_seat(session)
        self._chat.check_may_speak(session)
        guest = self._reachable(self._private.recipient(name), table.terms)
        if table.number in guest.tables or guest in table.spectators:
            raise Refused(Cause.AT_TABLE, f"{guest.name} is already at this table.")
        if table.state is State.FINISHED:
            raise Refused(Cause.NOT_IN_PLAY, "That game is over.")
        if table.challenge_to(guest) is not None:
            return guest
        if len(table.challenges) >= MAX_CHALLENGES_AT_TABLE:
            raise Refused(Cause.NOT_ALLOWED, "Too many have yet to answer. Send the table's link.")
        self._pending.charge(session, guest)
        reserved = table.reservation(claims_of(guest))
        index = table.open_seat() if reserved is None else reserved
        if index is not None and table.match is None:
            news = Info(Topic.ROSTER, f"Seat {index + 1} is reserved for {guest.name}.")
            self._roster.set_seat(table, index, Reserved.for_player(guest), news)
        self._pending.add(table, ChallengeKind.INVITATION, session.player, guest)
        return guest

    def rematch(self, session: Session) -> Table:
        """Take a place at a table like the last, with the seats moved round by one."""
        player, current = session.player, self._tables.current(session)
        game_id = self._archive.last_game_of(player)
        if current is not None and current.match is not None and current.state is State.FINISHED:
            game_id = current.match.record.id
        if game_id is None:
            raise Refused(Cause.NOT_AT_TABLE, "You have not finished a game yet.")
        record = self._archive.game(player, game_id).record
        if not any(seat.key in player.keys for seat in record.seats):
            raise Refused(Cause.NOT_ALLOWED, "You did not play in that game.")
        table = self._find_rematch(record, player) or self._open_rematch(session, record)
        self._seating.take_place(session, table)
        return table

    def _find_rematch(self, record: GameRecord, player: Player) -> Table | None:
        for table in (*self._tables.of(player), *self._tables.expecting(player)):
            if table.rematch_of == record.id and table.match is None:
                return table
        return None

    def _open_rematch(self, session: Session, record: GameRecord) -> Table:
        game = self._rooms.find_game(record.game)
        terms = Terms(game, record.options, record.time_control, record.casual, record.private)
        self._seating.check_may_sit(session, terms, switching=True)
        rotated = (*record.seats[1:], record.seats[0])
        people = [
            self._player_of(seat, terms) if seat.bot is None else Bot(seat.bot) for seat in rotated
        ]
        others = [
            each for each in people if isinstance(each, Player) and each is not session.player
        ]
        seats = [each if isinstance(each, Bot) else Reserved.for_player(each) for each in people]
        table = self._open(session, TablePlan(terms, seats), others)
        table.rematch_of = record.id
        for other in others:
            self._pending.add(table, ChallengeKind.REMATCH, session.player, other)
        return table

    def _open(self, session: Session, plan: TablePlan, recipients: Sequence[Player]) -> Table:
        if recipients:
            self._chat.check_may_speak(session)
        for recipient in recipients:
            self._pending.charge(session, recipient)
        table = self._seating.open_unseated(session, plan)
        self._clock.callLater(UNUSED_TABLE_SECONDS, self._close_if_unused, table.number)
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

    def _close_if_unused(self, number: int) -> None:
        table = self._tables.find(number)
        if table is not None and table.match is None and not table.players():
            self._lifecycle.close(table)


def _check_can_play(rival: Player, terms: Terms) -> None:
    if terms.correspondence:
        if rival.account is None:
            text = f"{rival.name} is a guest, and a correspondence game needs an account."
            raise Refused(Cause.NOT_ALLOWED, text)
    elif rival.sessions and not any(s.client.can_show(terms.game, False) for s in rival.sessions):
        raise Refused(Cause.CANNOT_FOLLOW, f"{rival.name}'s client cannot play {terms.game.title}.")
