"""The part of a guest's ban or mute that stops them from coming back as someone new.

It is on their address, but only for newcomers: an address is not a person.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.clients import IClient
from gamehub.lobby.identity.names import look_alike
from gamehub.lobby.identity.players import Session
from gamehub.lobby.identity.records import GuestBlock, IIdentityStore, Penalty
from gamehub.lobby.limits import Origin
from gamehub.lobby.storage import needs_storage
from gamehub.lobby.text import utc


def marks_of(session: Session) -> tuple[str, ...]:
    """For `GuestBlock.spared`. A guest whose client keeps no secret comes back by name alone."""
    player = session.player
    if player.account is not None or not player.admitted:
        return player.known_as
    return player.known_as + _name_mark(session.client, player.name)


def _name_mark(client: IClient, name: str) -> tuple[str, ...]:
    return () if client.capabilities.keeps_secret else (name.lower(),)


class GuestBlocks:
    def __init__(self, store: IIdentityStore, wall_time: Callable[[], float]) -> None:
        self._store = store
        self._wall_time = wall_time
        self._by_site: dict[str, list[GuestBlock]] = {}

    def __iter__(self) -> Iterator[GuestBlock]:
        """Those in force."""
        return (block for site in self._by_site for block in self._at(site))

    def load(self) -> None:
        for block in self._store.guest_blocks():
            self._by_site.setdefault(block.site, []).append(block)

    def add(self, block: GuestBlock) -> None:
        """It replaces one for the same guest, but spares nobody whom that one covered."""

        def same(other: GuestBlock) -> bool:
            place = other.penalty is block.penalty and other.site == block.site
            return place and look_alike(other.target, block.target)

        for earlier in filter(same, self._at(block.site)):
            block = replace(block, spared=earlier.spared)
        self.remove(same)
        with needs_storage():
            self._store.add_guest_block(block)
        self._by_site.setdefault(block.site, []).append(block)

    def rename(self, session: Session, name: str) -> None:
        """Call before the change. A guest who is spared by name is spared by the new one."""
        if not (new := _name_mark(session.client, name)):
            return
        blocks = self._by_site.get(session.origin.site, [])
        for index, block in enumerate(blocks):
            if not block.spared.isdisjoint(marks_of(session)):
                spared = block.spared.difference([session.player.name.lower()]).union(new)
                renamed = replace(block, spared=spared)
                with needs_storage():
                    self._store.add_guest_block(renamed)
                blocks[index] = renamed

    def remove(self, unwanted: Callable[[GuestBlock], bool]) -> None:
        every = [block for blocks in self._by_site.values() for block in blocks]
        for block in filter(unwanted, every):
            with needs_storage():
                self._store.remove_guest_block(block)
            self._by_site[block.site].remove(block)
            if not self._by_site[block.site]:
                del self._by_site[block.site]

    def check_may_enter(self, client: IClient, name: str, marks: Sequence[str]) -> None:
        """As a guest."""
        if block := self._find(Penalty.BAN, client.origin, (*marks, *_name_mark(client, name))):
            text = f"Your address is closed to new guests until {utc(block.until)}."
            raise Refused(Cause.BANNED, f"{text} Members can log in.")

    def check_may_speak(self, session: Session) -> None:
        player, origin = session.player, session.origin
        if player.account is not None or origin.site not in self._by_site:
            return
        if block := self._find(Penalty.MUTE, origin, marks_of(session)):
            text = f"New guests from your address are muted until {utc(block.until)}."
            raise Refused(Cause.MUTED, f"{text} Members can log in.")

    def check_may_register(self, origin: Origin, keys: Sequence[str]) -> None:
        for penalty, cause in (Penalty.BAN, Cause.BANNED), (Penalty.MUTE, Cause.MUTED):
            if block := self._find(penalty, origin, keys):
                raise Refused(cause, f"Your address cannot register until {utc(block.until)}.")

    def _find(self, penalty: Penalty, origin: Origin, marks: Sequence[str]) -> GuestBlock | None:
        for block in self._at(origin.site):
            if block.penalty is penalty and block.spared.isdisjoint(marks):
                return block
        return None

    def _at(self, site: str) -> list[GuestBlock]:
        return [block for block in self._by_site.get(site, ()) if block.until > self._wall_time()]
