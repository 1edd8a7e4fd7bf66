"""Opening and closing sessions, and holding one whose link is lost.

This is the one way back for every door: a player's next session takes up a held one, and with it
its room, its table and the chat that it missed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus
from gamehub.lobby.identity.clients import Departed, IClient
from gamehub.lobby.identity.players import Player, PlayerChanged, Session, Welcomed
from gamehub.lobby.identity.records import Account
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.tokens import new_secret
from gamehub.lobby.limits import Limits, Origin

MAX_SESSIONS = 16
"""For one player: that many open, and that many held."""


class SessionListener:
    """A part of the lobby that keeps something for sessions."""

    def opened(self, session: Session, previous: Session | None) -> None:
        """`previous` is the one that it takes up. That may still be open, if a tab was copied."""

    def closed(self, session: Session) -> None:
        """It is among its player's `held` if they may come back. Its numbers stay as they are."""

    def switched(self, session: Session, before: Player) -> None:
        """It is now another player's."""

    def renamed(self, player: Player, old_name: str) -> None:
        pass

    def registered(self, player: Player) -> None:
        """The guest has made an account."""

    def unregistering(self, player: Player) -> None:
        """They have deleted their account, and still have its key. They may be offline by now."""

    def went_offline(self, player: Player) -> None:
        """They have no session left, open or held."""

    def check_may_switch(self, player: Player) -> None:
        """Refuse, if they must stay who they are for now."""

    def check_may_unregister(self, player: Player) -> None:
        pass

    def account_closing(self, key: str) -> None:
        """The operator is about to delete it. Its player need not be online."""

    def account_renamed(self, key: str, name: str) -> None:
        """By the operator, online or not. An erased one is renamed `ERASED_NAME`."""

    def guest_left(self, player: Player) -> None:
        """They have logged out, so their secret must open nothing any more."""


class Sessions:
    def __init__(
        self, clock: IReactorTime, limits: Limits, events: EventBus, players: Registry
    ) -> None:
        self._clock = clock
        self._limits = limits
        self._events = events
        self._players = players
        self._open: dict[Session, None] = {}
        self._by_key: dict[str, Session] = {}
        self._held_by_site: dict[str, dict[Session, IDelayedCall]] = {}
        self._held_at_tables: Counter[str] = Counter()
        self.listeners: list[SessionListener] = []
        """Told of an opening in this order, and of a closing in the reverse."""
        self.stopping = False

    def __iter__(self) -> Iterator[Session]:
        return iter(self._open)

    def find(self, key: str) -> Session | None:
        """Open or held."""
        return self._by_key.get(key)

    def held_places(self, origin: Origin) -> int:
        """How many places at tables are held for this address."""
        return self._held_at_tables[origin.site]

    def open(
        self,
        client: IClient,
        player: Player,
        previous: Session | None = None,
        login: str | None = None,
        heard_up_to: int | None = None,
        restricted: bool = False,
    ) -> Session:
        """`heard_up_to` is the last line of chat that the client had through `previous`."""
        session = Session(self._events, client, player, login=login, restricted=restricted)
        if previous is not None and heard_up_to is not None:
            session.missed_from = max(heard_up_to, previous.heard_from)
        self._open[session] = None
        self._join(session, player)
        if previous is None and player.held:
            previous = player.held[-1]
        if previous is not None and previous.closed:
            self._release(previous)
        _welcome(session)
        for listener in self.listeners:
            listener.opened(session, previous)
        return session

    def switch(
        self, session: Session, player: Player, login: str | None = None, restricted: bool = False
    ) -> None:
        before, session.login, session.restricted = session.player, login, restricted
        if player is not before:
            before.sessions = _without(before.sessions, session)
            self._join(session, player)
        _welcome(session)
        if player is not before:
            for listener in self.listeners:
                listener.switched(session, before)
            for held in player.held:
                if held.capabilities.door == session.capabilities.door:
                    self._release(held)
            self._review(before)

    def rename(self, player: Player, name: str) -> None:
        old_name = player.name
        self._players.rename(player, name)
        player.notify(Welcomed(player))
        for listener in self.listeners:
            listener.renamed(player, old_name)

    def set_account(self, player: Player, account: Account | None, login: str | None) -> None:
        self._players.set_account(player, account)
        for session in player.all_sessions:
            session.login = login
        self.renew_keys(player)
        self._events.publish(PlayerChanged(player))

    def renew_keys(self, player: Player) -> None:
        """What opened their sessions so far no longer does. `Welcomed` carries the new keys."""
        for session in player.all_sessions:
            self._renew_key(session)

    def drop(self, session: Session) -> None:
        """The link is lost. Like `quit`, it is harmless to repeat."""
        player, capabilities = session.player, session.capabilities
        can_prove = player.account is not None or capabilities.keeps_secret
        self._close(session, hold=can_prove or (capabilities.reconnects and player.knows_secret))

    def quit(self, session: Session) -> None:
        """It has left on purpose. That forfeits a live game, unless another session carries on."""
        self._close(session, hold=False)

    def dismiss(self, sessions: Iterable[Session], reason: Refused, hold: bool = False) -> None:
        """End these, open or held. With `hold`, their seats wait for a new login."""
        # The held ones go first, so that no seat is kept for their sake.
        for session in sorted(sessions, key=lambda session: not session.closed):
            if not session.closed:
                self._events.post(session.client.dismiss, reason)
                self._close(session, hold)
            elif not hold and session in session.player.held:
                self._release(session)
            self._withdraw_key(session)

    def stop(self, reason: Refused) -> None:
        """Send everyone away. Nobody forfeits: their games are restored at the next start."""
        self.stopping = True
        for held in self._held_by_site.values():
            for expiry in held.values():
                expiry.cancel()
        for session in self._open:
            self._events.post(session.client.dismiss, reason)

    def _join(self, session: Session, player: Player) -> None:
        capabilities = session.capabilities
        self._renew_key(session)
        if capabilities.concurrent:
            replaced = player.sessions[: 1 - MAX_SESSIONS]
        else:
            door = capabilities.door
            replaced = tuple(each for each in player.sessions if each.capabilities.door == door)
        if replaced:
            reason = Refused(Cause.REPLACED, "You have connected from somewhere else.")
            self.dismiss(replaced, reason, hold=True)
        session.player = player
        player.sessions += (session,)
        self._players.review(player)

    def _close(self, session: Session, hold: bool) -> None:
        if session.closed:
            return
        session.closed = True
        if self.stopping:
            return
        del self._open[session]
        player = session.player
        player.sessions = _without(player.sessions, session)
        if hold and player.admitted:
            self._hold(session)
        else:
            self._withdraw_key(session)
        for listener in reversed(self.listeners):
            listener.closed(session)
        self._review(player)
        session.client = Departed(session.client)

    def _hold(self, session: Session) -> None:
        player, origin = session.player, session.origin
        player.held += (session,)
        held = self._held_by_site.setdefault(origin.site, {})
        held[session] = self._clock.callLater(self._limits.grace_seconds, self._release, session)
        if session.table_number is not None:
            self._held_at_tables[origin.site] += 1
        if len(player.held) > MAX_SESSIONS:
            self._release(player.held[0])
        # Those at tables count as connections, which bounds them already.
        idle = len(held) - self._held_at_tables[origin.site]
        if idle > self._limits.connections_per_address and not origin.exempt:
            self._release(next(each for each in held if each.table_number is None))

    def _release(self, session: Session) -> None:
        player, site = session.player, session.origin.site
        held = self._held_by_site[site]
        if (expiry := held.pop(session)).active():
            expiry.cancel()
        if session.table_number is not None:
            self._held_at_tables[site] -= 1
        if not held:
            del self._held_by_site[site], self._held_at_tables[site]
        self._withdraw_key(session)
        player.held = _without(player.held, session)
        self._review(player)

    def _review(self, player: Player) -> None:
        if not (player.sessions or player.held):
            for listener in self.listeners:
                listener.went_offline(player)
        self._players.review(player)

    def _renew_key(self, session: Session) -> None:
        self._withdraw_key(session)
        if session.capabilities.keeps_secret and not session.closed:
            session.key = new_secret()
            self._by_key[session.key] = session

    def _withdraw_key(self, session: Session) -> None:
        if session.key is not None:
            self._by_key.pop(session.key, None)


def _welcome(session: Session) -> None:
    session.notify(Welcomed(session.player))
    if (why := session.player.not_admitted) is not None:
        session.notify(why)


def _without(sessions: tuple[Session, ...], session: Session) -> tuple[Session, ...]:
    return tuple(each for each in sessions if each is not session)
