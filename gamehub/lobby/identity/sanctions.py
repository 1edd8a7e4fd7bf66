"""The bans and mutes in force."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from ipaddress import IPv4Network, IPv6Network, ip_network
from math import inf
from typing import TypeVar

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.guest_blocks import GuestBlocks
from gamehub.lobby.identity.names import as_network, look_alike, skeleton
from gamehub.lobby.identity.players import Session
from gamehub.lobby.identity.records import GuestBlock, IIdentityStore, Penalty, Sanction
from gamehub.lobby.limits import Origin
from gamehub.lobby.storage import needs_storage
from gamehub.lobby.text import utc

Network = IPv4Network | IPv6Network
Key = TypeVar("Key")


def subject_of(target: str) -> Network | str:
    """A network if the target reads as one, or else a name."""
    return as_network(target) or target


def explain(sanction: Sanction) -> str:
    text = "You are banned from this hub" if sanction.penalty is Penalty.BAN else "You are muted"
    if sanction.until is not None:
        text += f" until {utc(sanction.until)}"
    return f"{text}: {sanction.reason}" if sanction.reason else f"{text}."


class Sanctions:
    def __init__(self, store: IIdentityStore, wall_time: Callable[[], float]) -> None:
        self._store = store
        self._wall_time = wall_time
        self.blocks = GuestBlocks(store, wall_time)
        self._by_subject: dict[Penalty, dict[Network | str, list[Sanction]]] = {
            penalty: {} for penalty in Penalty
        }
        """By network, or by the skeleton of a name."""
        self._by_guest: dict[tuple[Penalty, str], list[Sanction]] = {}
        # A look-up tries each size of network in use, however many networks there are.
        self._prefixes: set[tuple[int, int]] = set()

    def load(self) -> None:
        for sanction in self._store.sanctions():
            self._index(sanction)
        self.blocks.load()

    def in_force(self) -> list[Sanction]:
        return list(filter(self._holds, self._all()))

    def impose(self, sanction: Sanction, blocks: Sequence[GuestBlock] = ()) -> None:
        """It takes the place of one on the same target, and follows that one's guests too."""
        earlier = self._on(sanction.penalty, subject_of(sanction.target))
        guests = (key for each in (sanction, *filter(self._holds, earlier)) for key in each.guests)
        sanction = replace(sanction, guests=tuple(dict.fromkeys(guests)))
        with needs_storage():
            self._store.add_sanction(sanction)
            for each in earlier:
                if each.target != sanction.target:
                    self._store.remove_sanction(each)
        for each in earlier:
            self._unindex(each)
        self._index(sanction)
        for block in blocks:
            self.blocks.add(block)

    def lift(self, penalty: Penalty, target: str, keys: Sequence[str] = ()) -> list[str]:
        """`keys` are those of the player who now has the name. Returns whom it was lifted from."""
        subject = subject_of(target)
        found = dict.fromkeys([*self._on(penalty, subject), *self._following(penalty, keys)])
        names = [sanction.target for sanction in found]
        blocks = [each for each in self.blocks if each.penalty is penalty]
        on_address = [each for each in blocks if subject_of(each.site) == subject]
        if not (found or on_address):
            raise Refused(Cause.NO_PLAYER, f"There is no such {penalty}.")
        unwanted = on_address + [b for b in blocks if any(self.reaches(b.target, n) for n in names)]
        self.blocks.remove(unwanted.__contains__)
        for sanction in found:
            self._remove(sanction)
        return names + [f"new guests from {each.site}" for each in on_address[:1]]

    @contextmanager
    def renaming(self, old_name: str, name: str) -> Iterator[tuple[list[Sanction], list[Sanction]]]:
        """An account's sanctions go with it. The caller stores those to lift and to impose."""
        imposed = []
        for penalty in Penalty:
            own = list(filter(self._holds, self._on(penalty, old_name)))
            for other in filter(self._holds, self._on(penalty, name)):
                if other not in own and other.target.lower() not in self._registered(name):
                    cause = Cause.BANNED if penalty is Penalty.BAN else Cause.MUTED
                    raise Refused(cause, f"There is a {penalty} on {other.target}. Lift it first.")
            if own:
                imposed.append(replace(max(own, key=lambda each: each.until or inf), target=name))
        lifted = self._naming(old_name, name)
        yield lifted, imposed
        for sanction in lifted:
            self._unindex(sanction)
        for sanction in imposed:
            self._index(sanction)

    @contextmanager
    def deleting(self, name: str) -> Iterator[list[Sanction]]:
        """An account's sanctions outlast it, unless they would then fall on a look-alike account.

        The caller stores those to lift.
        """
        lifted = self._naming(name) if len(self._registered(name)) > 1 else []
        yield lifted
        for sanction in lifted:
            self._unindex(sanction)

    def reaches(self, target: str, name: str) -> bool:
        """A name covers its look-alikes, unless the operator has made them two accounts."""
        if target.lower() == name.lower():
            return True
        if not look_alike(target, name):
            return False
        return not self._registered(name) >= {target.lower(), name.lower()}

    def expire(self) -> None:
        """Delete those that are over."""
        for sanction in [each for each in self._all() if not self._holds(each)]:
            self._remove(sanction)
        self.blocks.remove(lambda block: block.until <= self._wall_time())

    def find(
        self, penalty: Penalty, origin: Origin, name: str | None, keys: Sequence[str]
    ) -> Sanction | None:
        if not self._by_subject[penalty]:
            return None
        subjects: list[Network | str] = [] if name is None else [name]
        if (address := origin.address) is not None:
            subjects += [
                ip_network((address.packed, length), strict=False)
                for version, length in self._prefixes
                if version == address.version
            ]
        found = [sanction for subject in subjects for sanction in self._on(penalty, subject)]
        return next(filter(self._holds, found + self._following(penalty, keys)), None)

    def check_not_banned(
        self, origin: Origin, name: str | None = None, keys: Sequence[str] = ()
    ) -> None:
        if (ban := self.find(Penalty.BAN, origin, name, keys)) is not None:
            raise Refused(Cause.BANNED, explain(ban))

    def check_not_muted(self, session: Session) -> None:
        player = session.player
        if mute := self.find(Penalty.MUTE, session.origin, player.name, player.known_as):
            raise Refused(Cause.MUTED, explain(mute))

    def _all(self) -> Iterator[Sanction]:
        for by_subject in self._by_subject.values():
            for sanctions in by_subject.values():
                yield from sanctions

    def _on(self, penalty: Penalty, subject: Network | str) -> list[Sanction]:
        near = self._by_subject[penalty].get(_index_key(subject), ())
        return [s for s in near if not isinstance(subject, str) or self.reaches(s.target, subject)]

    def _naming(self, *names: str) -> list[Sanction]:
        return [each for each in self._all() if each.target.lower() in map(str.lower, names)]

    def _registered(self, name: str) -> set[str]:
        """In lower case, the accounts that have this name or a look-alike."""
        with needs_storage():
            return {account.name.lower() for account in self._store.look_alikes(name)}

    def _following(self, penalty: Penalty, keys: Sequence[str]) -> list[Sanction]:
        return [sanction for key in keys for sanction in self._by_guest.get((penalty, key), ())]

    def _holds(self, sanction: Sanction) -> bool:
        return sanction.until is None or sanction.until > self._wall_time()

    def _remove(self, sanction: Sanction) -> None:
        with needs_storage():
            self._store.remove_sanction(sanction)
        self._unindex(sanction)

    def _index(self, sanction: Sanction) -> None:
        subject = subject_of(sanction.target)
        self._by_subject[sanction.penalty].setdefault(_index_key(subject), []).append(sanction)
        if not isinstance(subject, str):
            self._prefixes.add((subject.version, subject.prefixlen))
        for guest in sanction.guests:
            self._by_guest.setdefault((sanction.penalty, guest), []).append(sanction)

    def _unindex(self, sanction: Sanction) -> None:
        key = _index_key(subject_of(sanction.target))
        _discard(self._by_subject[sanction.penalty], key, sanction)
        for guest in sanction.guests:
            _discard(self._by_guest, (sanction.penalty, guest), sanction)


def _index_key(subject: Network | str) -> Network | str:
    return skeleton(subject) if isinstance(subject, str) else subject


def _discard(index: dict[Key, list[Sanction]], key: Key, sanction: Sanction) -> None:
    index[key].remove(sanction)
    if not index[key]:
        del index[key]
