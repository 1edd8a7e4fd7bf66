"""The second layer of `Connection`: whom it counts against, its time to log in, and eviction."""

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.error import ConnectionDone
from twisted.internet.interfaces import IDelayedCall
from twisted.internet.protocol import connectionDone
from twisted.python.failure import Failure

from gamehub.lobby import Cause, Origin, Refused, Session, Topic, is_guest_name
from gamehub.net.lifecycle import BaseConnection
from gamehub.net.network import Drop, Network


class AdmittedConnection(BaseConnection):
    origin: Origin

    def __init__(self, network: Network, door: str) -> None:
        super().__init__(network, door)
        self._admitted = False
        self._nameless = False
        self._welcomed: Session | None = None
        self._login_deadline: IDelayedCall | None = None

    def identify(self, peer: Origin) -> Origin:
        """Whom the new connection counts against."""
        return peer

    def readmit(self, origin: Origin) -> None:
        """Before any login, count it against another origin. It is expelled if that is refused."""
        self._set_nameless(False)
        self._release()
        self.origin = origin
        try:
            self._admit()
        except Refused as refusal:
            self.expel(refusal)

    def expect_login(self) -> None:
        """Close unless it is `welcomed` in time. Asking again gives it no more time."""
        if self._login_deadline is None and not self.closing:
            self._login_deadline = self.network.clock.callLater(
                self.network.limits.login_seconds, self._guard, self._login_due
            )

    def welcomed(self, session: Session) -> None:
        """Call on each `Welcomed` event: it may have logged in, or out, or have taken a name."""
        if self.closing:
            return
        self._welcomed, player = session, session.player
        self._note_input()
        unnamed = player.account is None and is_guest_name(player.name)
        self._set_nameless(unnamed or not player.admitted)
        if player.admitted:
            self._clear_login_deadline()
        else:
            self.expect_login()

    @property
    def busy(self) -> bool:
        session = self._welcomed
        tables = () if session is None else self.network.tables.of(session.player)
        return any(table.in_play for table in tables)

    def evict(self) -> None:
        session = self._welcomed
        reason = "The hub needed room, and you were idle and had no name."
        self.expel(Refused(Cause.HUB_FULL, reason), Drop.EVICTED)
        self._release()
        if session is not None:  # A place that was held for it would still count.
            self.network.sessions.quit(session)

    def missed_chat(self) -> None:
        if self._welcomed is not None:
            text = "Some chat was left out, because your connection could not keep up."
            self._welcomed.inform(Topic.CHAT_MISSED, text)

    def connectionMade(self) -> None:
        super().connectionMade()
        peer = self.transport.getPeer()
        host = peer.host if isinstance(peer, IPv4Address | IPv6Address) else None
        self.origin = self.identify(self.network.limits.origin(host))
        self.network.queues.add(self)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if isinstance(reason.value, ConnectionDone):
            self._note_input()
        self._release()
        super().connectionLost(reason)

    def _admit(self) -> None:
        self.network.admit(self.origin)
        self._admitted = True
        self._set_nameless(True)

    def _release(self) -> None:
        if self._admitted:
            self._admitted = False
            self.network.release(self.origin)

    def _set_nameless(self, nameless: bool) -> None:
        if nameless and not self._nameless:
            self.network.nameless.add(self)
        elif self._nameless and not nameless:
            self.network.nameless.remove(self)
        self._nameless = nameless

    def _login_due(self) -> None:
        reason = f"You did not log in within {self.network.limits.login_seconds:.0f} s."
        self.expel(Refused(Cause.NOT_LOGGED_IN, reason), Drop.TIMED_OUT)

    def _clear_login_deadline(self) -> None:
        if self._login_deadline is not None and self._login_deadline.active():
            self._login_deadline.cancel()
        self._login_deadline = None

    def _note_input(self) -> None:
        if self._welcomed is not None:
            self._welcomed.last_input = self.network.clock.seconds()

    def _mark_closing(self) -> bytes:
        self._clear_login_deadline()
        self._set_nameless(False)
        self._welcomed = None
        self.network.queues.remove(self)
        return super()._mark_closing()
