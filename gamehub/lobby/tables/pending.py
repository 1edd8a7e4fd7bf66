"""The challenges that stand: who has which, and how each comes to an end."""

from dataclasses import replace

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Limits, Throttle
from gamehub.lobby.rooms.ignores import ignores
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.tables.directory import Tables
from gamehub.lobby.tables.events import (
    ChallengeEnded,
    ChallengesChanged,
    Invited,
    Summoned,
    TableChanged,
    TableNotice,
)
from gamehub.lobby.tables.lifecycle import Lifecycle
from gamehub.lobby.tables.roster import Roster
from gamehub.lobby.tables.seats import OPEN, Reserved
from gamehub.lobby.tables.table import Challenge, ChallengeKind, State, Table

MAX_RECEIVED = 100
MAX_RECEIVED_FROM_ONE = 20

Pending = tuple[Table, Challenge]


class PendingChallenges(SessionListener):
    """One to somebody who ignores its sender stands like any other, but is never shown to them."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        events: EventBus,
        players: Registry,
        private: PrivateMessages,
        tables: Tables,
        roster: Roster,
        lifecycle: Lifecycle,
    ) -> None:
        self._limits = limits
        self._players = players
        self._private = private
        self._tables = tables
        self._roster = roster
        self._lifecycle = lifecycle
        self._by_sender = Throttle(clock, "You have asked them too often.")
        self._by_address = Throttle(clock, "Guests at your address have asked them too often.")
        events.subscribe(self._on_notice, TableNotice)

    def received(self, player: Player) -> list[Pending]:
        """Oldest first."""
        return [(t, each) for t, each in self._addressed_to(player) if self._shown(each, player)]

    def sent(self, player: Player) -> list[Pending]:
        tables = dict.fromkeys((*self._tables.of(player), *self._tables.expecting(player)))
        found = ((table, each) for table in tables for each in table.challenges.values())
        return [(table, each) for table, each in found if each.sender_key in player.keys]

    def charge(self, session: Session, recipient: Player) -> None:
        """Call before making one. Its sender is refunded if it is accepted."""
        sender, origin, limits = session.player, session.origin, self._limits
        senders = [each.sender_key for _, each in self._addressed_to(recipient)]
        if len(senders) >= MAX_RECEIVED or senders.count(sender.key) >= MAX_RECEIVED_FROM_ONE:
            raise Refused(Cause.MAILBOX_FULL, f"{recipient.name} has too many to answer already.")
        self._by_sender.take((sender.key, recipient.key), limits.challenges, origin)
        if sender.account is None:  # A guest can be a new one at will.
            rate = limits.challenges_per_address.at_least(limits.challenges)
            self._by_address.take((origin.site, recipient.key), rate, origin)

    def add(self, table: Table, kind: ChallengeKind, sender: Player, recipient: Player) -> None:
        """Any seat that it holds is reserved already."""
        holds_seat = table.reservation(recipient.keys) is not None
        challenge = Challenge(
            kind, sender.name, sender.key, recipient.name, recipient.key, holds_seat
        )
        table.challenges[recipient.key] = challenge
        self._tables.changed(table)
        if self._shown(challenge, recipient):
            recipient.note_asked(table.number, Topic.INVITED)
            recipient.notify(Invited(table, challenge))

    def decline(self, table: Table, challenge: Challenge) -> None:
        text = f"{challenge.recipient} declines your {challenge.kind} at table {table.number}."
        self._tell_sender(table, challenge, Info(Topic.CHALLENGE_DECLINED, text))
        self._end(table, challenge)

    def withdraw(self, table: Table, challenge: Challenge) -> None:
        text = f"{challenge.sender} withdraws the {challenge.kind} at table {table.number}."
        self._tell_recipient(table, challenge, Info(Topic.CHALLENGE_WITHDRAWN, text))
        self._end(table, challenge)

    def supersede(self, table: Table, challenge: Challenge) -> None:
        text = f"{challenge.sender} replaces the {challenge.kind} at table {table.number}."
        self._tell_recipient(table, challenge, Info(Topic.CHALLENGE_REPLACED, text))
        self._end(table, challenge)

    def refile(self, player: Player) -> None:
        """Their name or their key has changed."""
        for table, challenge in self._addressed_to(player):
            del table.challenges[challenge.recipient_key]
            refiled = replace(challenge, recipient=player.name, recipient_key=player.key)
            table.challenges[player.key] = refiled
            if (index := table.seat_held_by(challenge)) is not None:
                self._roster.set_seat(table, index, Reserved.for_player(player))
            self._tables.changed(table)
        for table, challenge in self.sent(player):
            refiled = replace(challenge, sender=player.name, sender_key=player.key)
            table.challenges[challenge.recipient_key] = refiled
            self._tables.changed(table)

    def forget(self, player: Player) -> None:
        """Their key is about to be nobody's."""
        for table, challenge in (*self._addressed_to(player), *self.sent(player)):
            self._lapse(table, challenge, f"{player.name} has left")

    def opened(self, session: Session, previous: Session | None) -> None:
        received = self.received(session.player)
        for table, challenge in received:
            session.notify(Invited(table, challenge))
        if received or self.sent(session.player):
            session.notify(ChallengesChanged())

    def switched(self, session: Session, before: Player) -> None:
        self.opened(session, None)

    def renamed(self, player: Player, old_name: str) -> None:
        self.refile(player)

    def registered(self, player: Player) -> None:
        self.refile(player)

    def unregistering(self, player: Player) -> None:
        self.forget(player)

    def went_offline(self, player: Player) -> None:
        for table, challenge in (*self._addressed_to(player), *self.sent(player)):
            can_wait = table.terms.correspondence and player.account is not None
            if not (can_wait or table.closed):
                self._lapse(table, challenge, f"{player.name} has left")

    def guest_left(self, player: Player) -> None:
        self.forget(player)
        for table in self._tables.expecting(player):
            table.guest_list.pop(player.key, None)
            self._tables.changed(table)

    def _addressed_to(self, player: Player) -> list[Pending]:
        found = ((table, table.challenge_to(player)) for table in self._tables.expecting(player))
        return [(table, challenge) for table, challenge in found if challenge is not None]

    def _shown(self, challenge: Challenge, recipient: Player) -> bool:
        sender = self._players.by_key(challenge.sender_key)
        return not ignores(recipient, sender.known_as if sender else (challenge.sender_key,))

    def _on_notice(self, notice: TableNotice) -> None:
        if (table := notice.table).challenges:
            for challenge in list(table.challenges.values()):
                self._review(table, challenge)
            if isinstance(notice, TableChanged):
                self._changed(*table.challenges.values())

    def _review(self, table: Table, challenge: Challenge) -> None:
        """However a table has changed, its challenges are brought into line here."""
        recipient = self._players.by_key(challenge.recipient_key)
        sender = self._players.by_key(challenge.sender_key)
        watching = recipient in table.spectators and not challenge.holds_seat
        if watching or recipient in table.players():
            pair = challenge.sender_key, challenge.recipient_key
            self._by_sender.give_back(pair, self._limits.challenges)
            self._remove(table, challenge)
            self._summon_if_answered(table, challenge)
        elif table.closed or sender is None or not table.has_place_for(sender):
            why = "the table has closed" if table.closed else f"{challenge.sender} has left"
            self._tell_recipient(table, challenge, _lapsed(table, challenge, why))
            self._end(table, challenge)
        elif table.state is State.FINISHED:
            self._lapse(table, challenge, "the game is over")
        elif challenge.holds_seat and table.seat_held_by(challenge) is None:
            self._lapse(table, challenge, f"the seat for {challenge.recipient} is gone")

    def _lapse(self, table: Table, challenge: Challenge, why: str) -> None:
        news = _lapsed(table, challenge, why)
        self._tell_sender(table, challenge, news)
        self._tell_recipient(table, challenge, news)
        self._end(table, challenge)

    def _end(self, table: Table, challenge: Challenge) -> None:
        """A table that was opened for it closes, unless others are there or yet to answer."""
        self._remove(table, challenge)
        if table.closed or table.match is not None:
            return
        others = [each for each in table.players() if challenge.sender_key not in each.keys]
        if challenge.kind is not ChallengeKind.INVITATION and not (others or table.challenges):
            self._lifecycle.close(table)
        elif (index := table.seat_held_by(challenge)) is not None:
            news = Info(Topic.ROSTER, f"Seat {index + 1} is open.")
            self._roster.set_seat(table, index, OPEN, news)
        self._summon_if_answered(table, challenge)

    def _summon_if_answered(self, table: Table, challenge: Challenge) -> None:
        if challenge.kind is ChallengeKind.REMATCH and not (table.challenges or table.closed):
            self._summon_to_rematch(table)

    def _summon_to_rematch(self, table: Table) -> None:
        """Call those who have waited at the finished table for everyone to answer."""
        awaited = (self._players.by_key(s.claim) for s in table.seats if isinstance(s, Reserved))
        for player in (*table.players(), *filter(None, awaited)):
            for session in player.sessions:
                if table.is_rematch_of(self._tables.current(session)):
                    session.notify(Summoned(table))

    def _remove(self, table: Table, challenge: Challenge) -> None:
        del table.challenges[challenge.recipient_key]
        if not table.closed:
            self._tables.changed(table)
        self._changed(challenge)

    def _changed(self, *challenges: Challenge) -> None:
        keys = dict.fromkeys(
            k for each in challenges for k in (each.sender_key, each.recipient_key)
        )
        for player in filter(None, map(self._players.by_key, keys)):
            player.notify(ChallengesChanged())

    def _tell_sender(self, table: Table, challenge: Challenge, news: Info) -> None:
        if (sender := self._players.by_key(challenge.sender_key)) is not None:
            sender.notify(ChallengeEnded(table, challenge, news))
            if not sender.sessions and (sender.held or table.terms.correspondence):
                self._private.send_as_hub(sender, news.text)

    def _tell_recipient(self, table: Table, challenge: Challenge, news: Info) -> None:
        recipient = self._players.by_key(challenge.recipient_key)
        if recipient is not None and self._shown(challenge, recipient):
            recipient.notify(ChallengeEnded(table, challenge, news))


def _lapsed(table: Table, challenge: Challenge, why: str) -> Info:
    what = f"{challenge.sender}'s {challenge.kind} to {challenge.recipient}"
    return Info(Topic.CHALLENGE_LAPSED, f"{what} at table {table.number} has lapsed: {why}.")
