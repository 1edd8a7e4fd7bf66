"""The bans and mutes in force."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from ipaddress import IPv4Network, IPv6Network, ip_network

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.names import as_network, skeleton
from gamehub.lobby.identity.players import Session
from gamehub.lobby.identity.records import IIdentityStore, Penalty, Sanction
from gamehub.lobby.limits import Origin
from gamehub.lobby.storage import needs_storage

Network = IPv4Network | IPv6Network


def subject_of(target: str) -> Network | str:
    """A network if the target reads as one, or else the skeleton of a name."""
    return as_network(target) or skeleton(target)


def covers(subject: Network | str, session: Session) -> bool:
    if isinstance(subject, str):
        return skeleton(session.player.name) == subject
    address = session.origin.address
    return address is not None and address in subject


def explain(sanction: Sanction) -> str:
    text = "You are banned from this hub" if sanction.penalty is Penalty.BAN else "You are muted"
    if sanction.until is not None:
        text += f" until {datetime.fromtimestamp(sanction.until, UTC):%Y-%m-%d %H:%M} UTC"
    return f"{text}: {sanction.reason}" if sanction.reason else f"{text}."


class Sanctions:
    def __init__(self, store: IIdentityStore, wall_time: Callable[[], float]) -> None:
        self._store = store
        self._wall_time = wall_time
        self._by_subject: dict[Penalty, dict[Network | str, Sanction]] = {p: {} for p in Penalty}
        self._by_guest: dict[tuple[Penalty, str], Sanction] = {}
        # A look-up tries each size of network in use, however many networks there are.
        self._prefixes: set[tuple[int, int]] = set()

    def load(self) -> None:
        for sanction in self._store.sanctions():
            self._index(sanction)

    def in_force(self) -> list[Sanction]:
        return [
            sanction
            for sanctions in self._by_subject.values()
            for sanction in sanctions.values()
            if self._holds(sanction)
        ]

    def impose(self, sanction: Sanction) -> None:
        earlier = self._by_subject[sanction.penalty].get(subject_of(sanction.target))
        with needs_storage():
            self._store.add_sanction(sanction)
            if earlier is not None and earlier.target != sanction.target:
                self._store.remove_sanction(earlier)
        if earlier is not None:
            self._unindex(earlier)
        self._index(sanction)

    def lift(self, penalty: Penalty, target: str, keys: Sequence[str] = ()) -> None:
        """`keys` are those of the player who now has the name."""
        named = self._by_subject[penalty].get(subject_of(target))
        found = {named, *(self._by_guest.get((penalty, key)) for key in keys)}
        if not any(found):
            raise Refused(Cause.NO_PLAYER, f"There is no such {penalty}.")
        for sanction in filter(None, found):
            with needs_storage():
                self._store.remove_sanction(sanction)
            self._unindex(sanction)

    def find(
        self, penalty: Penalty, origin: Origin, name: str | None, keys: Sequence[str]
    ) -> Sanction | None:
        sanctions = self._by_subject[penalty]
        if not sanctions:
            return None
        subjects: list[Network | str] = [] if name is None else [skeleton(name)]
        if (address := origin.address) is not None:
            subjects += [
                ip_network((address.packed, length), strict=False)
                for version, length in self._prefixes
                if version == address.version
            ]
        found = [*map(sanctions.get, subjects), *(self._by_guest.get((penalty, k)) for k in keys)]
        return next(filter(self._holds, filter(None, found)), None)

    def check_not_banned(
        self, origin: Origin, name: str | None = None, keys: Sequence[str] = ()
    ) -> None:
        if (ban := self.find(Penalty.BAN, origin, name, keys)) is not None:
            raise Refused(Cause.BANNED, explain(ban))

    def check_not_muted(self, session: Session) -> None:
        player = session.player
        if mute := self.find(Penalty.MUTE, session.origin, player.name, player.known_as):
            raise Refused(Cause.MUTED, explain(mute))

    def _holds(self, sanction: Sanction) -> bool:
        return sanction.until is None or sanction.until > self._wall_time()

    def _index(self, sanction: Sanction) -> None:
        subject = subject_of(sanction.target)
        self._by_subject[sanction.penalty][subject] = sanction
        if not isinstance(subject, str):
            self._prefixes.add((subject.version, subject.prefixlen))
        if sanction.guest is not None:
            self._by_guest[sanction.penalty, sanction.guest] = sanction

    def _unindex(self, sanction: Sanction) -> None:
        del self._by_subject[sanction.penalty][subject_of(sanction.target)]
        if sanction.guest is not None:
            self._by_guest.pop((sanction.penalty, sanction.guest), None)
