"""Who may speak, and who hears it. Text that comes here is already clean."""

from contextlib import suppress
from functools import partial
from operator import attrgetter

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Said, Scope
from gamehub.lobby.identity.names import HUB
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Allowance, Limits
from gamehub.lobby.rooms.audience import Audience, remember
from gamehub.lobby.rooms.ignores import Ignores, ignores
from gamehub.lobby.rooms.private import PrivateMessages
from gamehub.lobby.rooms.rooms import Room, Rooms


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
        self._limits = limits
        self._events = events
        self._rooms = rooms
        self._sanctions = sanctions
        self._ignoring = ignoring
        self._private = private
        self._lines = Allowance(clock, "You are chatting too fast.")
        self._shouts = Allowance(clock, "Too many shouts.")
        rooms.on_entry.append(self._catch_up_soon)

    def say(self, session: Session, scope: Scope, text: str) -> None:
        if not text:
            raise Refused(Cause.BAD_REQUEST, "There is nothing to say.")
        player, room = session.player, self.check_may_speak(session, text)
        if scope is Scope.ROOM:
            audience = room.audience
        elif scope is Scope.TABLE:
            audience = self._table_audience(session)
            self._copy_to_subscribers(session, audience, text)
        else:
            rates = self._limits.shouts, self._limits.shouts_per_address
            self._shouts.take(player.key, session.origin, *rates)
            audience = self._rooms.everyone
        self._tell(audience, Said(scope, player.name, text, self._events.serial(), player.known_as))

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
        if text.startswith("/"):
            raise Refused(Cause.BAD_REQUEST, "Chat cannot start with a slash.")
        self._sanctions.check_not_muted(session)
        rates = self._limits.chat, self._limits.chat_per_address
        self._lines.take(session.player.key, session.origin, *rates)
        return room

    def opened(self, session: Session, previous: Session | None) -> None:
        now = self._events.last_serial
        session.heard_from = now if previous is None else previous.heard_from
        if session.missed_from is None:
            missed = None if previous is None else previous.missed_from
            session.missed_from = now if missed is None else missed
        self._catch_up_soon(session)

    def closed(self, session: Session) -> None:
        if session.missed_from is None:
            session.missed_from = self._events.last_serial

    def switched(self, session: Session, before: Player) -> None:
        held = session.player.held
        self.opened(session, held[-1] if held else None)

    def _table_audience(self, session: Session) -> Audience:
        if (audience := self._rooms.place_of(session).table_audience) is None:
            raise Refused(Cause.NOT_AT_TABLE, "You are not at a table.")
        return audience

    def _copy_to_subscribers(self, session: Session, audience: Audience, text: str) -> None:
        number = session.table_number
        for player in audience.subscribers:
            if all(each.table_number != number for each in player.sessions):
                with suppress(Refused):
                    self._private.send(session.player, player, f"(table {number}) {text}")

    def _tell(self, audience: Audience, said: Said) -> None:
        remember(audience.recent, said)
        deaf = self._ignoring.deaf_to(said.speaker_keys)
        self._events.post(partial(audience.announce, said), deaf)

    def _catch_up_soon(self, session: Session) -> None:
        """Not at once, since it may be on its way back to a table."""
        if session.missed_from is not None and session.hears:
            missed = range(session.missed_from + 1, self._events.last_serial + 1)
            session.missed_from = None
            if missed or session.player.account is not None:
                self._events.afterwards(partial(self._catch_up, session, missed))

    def _catch_up(self, session: Session, missed: range) -> None:
        if session.closed:
            return
        player, client = session.player, session.client
        sources = [audience.recent for audience in self._rooms.place_of(session).audiences]
        lines = [
            said
            for recent in (*sources, player.whispers)
            for said in (recent if missed else ())
            if said.serial in missed
            and (said.scope is not Scope.TABLE or said.serial > session.heard_table_from)
            and not ignores(player, said.speaker_keys)
        ]
        for said in sorted(lines, key=attrgetter("serial")):
            client.announcer.announce(said, (client,))
        self._private.deliver_letters(player)
