"""Who may speak, and who hears it. Text that comes here is already clean."""

from collections.abc import Collection
from functools import partial
from itertools import chain
from math import inf
from operator import attrgetter

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Said, Scope, Topic
from gamehub.lobby.identity.names import HUB
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Allowance, Limits
from gamehub.lobby.rooms.audience import Audience
from gamehub.lobby.rooms.ignores import Ignores, ignores
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.rooms.recent import RecentLines
from gamehub.lobby.rooms.rooms import Room, Rooms
from gamehub.lobby.text import action_in, marked

TYPING_SECONDS = 120
"""For how long after a session has lost its table a line may still be meant for that."""


class Chat(SessionListener):
    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        events: EventBus,
        rooms: Rooms,
        sanctions: Sanctions,
        ignoring: Ignores,
        private: PrivateMessages,
    ) -> None:
        self._clock = clock
        self._limits = limits
        self._events = events
        self._rooms = rooms
        self._sanctions = sanctions
        self._ignoring = ignoring
        self._private = private
        self._lines = Allowance(clock, "You are chatting too fast.")
        self._shouts = Allowance(clock, "Too many shouts.")
        self.recent = RecentLines(events, rooms)
        rooms.on_entry += self.recent.send, self._catch_up_soon

    def say_here(self, session: Session, text: str) -> None:
        """For a client that does not say whether it means its table or its room."""
        if session.table_number is not None:
            self.say(session, Scope.TABLE, text)
        elif text and self._may_be_for_table(session, text):
            self._say_late(session, text)
        else:
            self.say(session, Scope.ROOM, text)
            session.left_table_at = session.unconfirmed_line = None

    def say(self, session: Session, scope: Scope, text: str) -> None:
        if not text:
            raise Refused(Cause.BAD_REQUEST, "There is nothing to say.")
        player, room = session.player, self.check_may_speak(session, text)
        copied_to: tuple[str, ...] = ()
        if scope is Scope.ROOM:
            audience = room.audience
        elif scope is Scope.TABLE:
            audience = self._table_audience(session)
            copied_to = self._copy_to_subscribers(session, audience, text)
        else:
            rates = self._limits.shouts, self._limits.shouts_per_address
            self._shouts.take(player.key, session.origin, *rates)
            audience = self._rooms.everyone
        serial = self._events.serial()
        self._tell(audience, Said(scope, player.name, text, serial, player.known_as, copied_to))

    def shout_as_hub(self, text: str) -> None:
        self._tell(self._rooms.everyone, Said(Scope.SHOUT, HUB, text, self._events.serial()))

    def whisper(self, session: Session, name: str, text: str) -> Player:
        """Returns who it went to, or is kept for."""
        self.check_may_speak(session, text)
        return self._private.send_to_name(session.player, name, text)

    def check_may_speak(self, session: Session, text: str = "") -> Room:
        session.require_admitted()
        if (room := self._rooms.of(session)) is None:
            raise Refused(Cause.NOT_IN_ROOM, "Enter a room first.")
        if text.startswith("/") and action_in(text) is None:
            raise Refused(Cause.BAD_REQUEST, "Chat cannot start with a slash.")
        self._sanctions.check_not_muted(session)
        self._sanctions.blocks.check_may_speak(session)
        rates = self._limits.chat, self._limits.chat_per_address
        self._lines.take(session.player.key, session.origin, *rates)
        return room

    def opened(self, session: Session, previous: Session | None) -> None:
        self._take_up(session, previous)
        if previous is None or session.capabilities.shows_recent_chat:
            self.recent.send(session)
        if previous is not None and session.capabilities.reconnects:
            at_table = previous.table_number is not None
            session.left_table_at = self._clock.seconds() if at_table else previous.left_table_at
            session.last_players = previous.last_players
        self._catch_up_soon(session)

    def closed(self, session: Session) -> None:
        if session.missed_from is None:
            session.missed_from = self._events.last_serial
        if session in session.player.held and not session.player.hears:
            self._private.keep_unheard(session.player, session.last_input)

    def switched(self, session: Session, before: Player) -> None:
        held, own_opening = session.player.held, session.heard_from
        self._take_up(session, held[-1] if held else None)
        if not before.admitted:
            self.recent.send(session)
        self._catch_up_soon(session, heard_from=own_opening if before.admitted else inf)

    def _take_up(self, session: Session, previous: Session | None) -> None:
        now = self._events.last_serial
        session.heard_from = now if previous is None else previous.heard_from
        if session.missed_from is None:
            missed = None if previous is None else previous.missed_from
            session.missed_from = now if missed is None else missed

    def _may_be_for_table(self, session: Session, text: str) -> bool:
        if session.left_table_at is None or text == session.unconfirmed_line:
            return False
        return self._clock.seconds() - session.left_table_at < TYPING_SECONDS

    def _say_late(self, session: Session, text: str) -> None:
        """It goes in private to the players of the game that has just ended, if any are here."""
        self.check_may_speak(session, text)
        session.unconfirmed_line = text
        advice = "To say it to the whole room, send the same line again."
        if not (told := self._private.send_to_online(session.player, session.last_players, text)):
            raise Refused(Cause.NOT_AT_TABLE, f"Not sent: you have no table now. {advice}")
        names = " and ".join(player.name for player in told)
        session.inform(Topic.WHISPERED, f"The game is over, so that went only to {names}. {advice}")

    def _table_audience(self, session: Session) -> Audience:
        if (audience := self._rooms.place_of(session).table_audience) is None:
            raise Refused(Cause.NOT_AT_TABLE, "You are not at a table.")
        return audience

    def _copy_to_subscribers(
        self, session: Session, audience: Audience, text: str
    ) -> tuple[str, ...]:
        number, keys = session.table_number, []
        for player in self._subscribers(audience):
            if all(each.table_number != number for each in player.sessions):
                try:
                    self._private.send(session.player, player, marked(text, f"table {number}"))
                    keys.append(player.key)
                except Refused as refusal:
                    session.inform(Topic.WARNING, refusal.message)
        return tuple(keys)

    def _subscribers(self, audience: Audience) -> Collection[Player]:
        if not audience.dismissed:
            return audience.subscribers
        if self._clock.seconds() - audience.dismissed_at >= TYPING_SECONDS:
            return audience.subscribers
        online = (player for player in audience.dismissed if player.hears)
        return dict.fromkeys((*audience.subscribers, *online))

    def _tell(self, audience: Audience, said: Said) -> None:
        audience.remember(said)
        ignorers = self._ignoring.clients_ignoring(said.speaker_keys)
        self._events.post(partial(audience.announce, said), ignorers)

    def _catch_up_soon(self, session: Session, heard_from: float = inf) -> None:
        """Not at once, since it may be on its way back to a table.

        It has had the public lines after `heard_from` already, as another player.
        """
        if session.missed_from is not None and session.hears:
            missed = range(session.missed_from + 1, self._events.last_serial + 1)
            session.missed_from = None
            if missed or session.player.account is not None:
                self._events.afterwards(partial(self._catch_up, session, missed, heard_from))

    def _catch_up(self, session: Session, missed: range, heard_from: float) -> None:
        if session.closed:
            return
        player, client = session.player, session.client
        sources = [audience.recent for audience in self._rooms.place_of(session).audiences]
        public = (said for recent in sources for said in recent if said.serial <= heard_from)
        lines = [
            said
            for said in (chain(public, (said for _, said in player.whispers)) if missed else ())
            if said.serial in missed
            and player.key not in said.copied_to
            and (said.scope is not Scope.TABLE or said.serial > session.heard_table_from)
            and not ignores(player, said.speaker_keys)
        ]
        for said in sorted(lines, key=attrgetter("serial")):
            client.announcer.announce(said, (client,))
        self._private.deliver_letters(player)
