"""The players in memory, online or not, by key and by name."""

from bisect import bisect_left, insort
from collections.abc import Collection, Iterator
from itertools import takewhile

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.names import guest_name, look_alike, skeleton
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import (
    Account,
    IIdentityStore,
    account_id_of,
    account_key,
    is_account_key,
)
from gamehub.lobby.identity.tokens import guest_key, new_secret


class Registry:
    def __init__(self, store: IIdentityStore) -> None:
        self._store = store
        self._by_key: dict[str, Player] = {}
        self._by_name: dict[str, Player] = {}
        self._online: dict[Player, None] = {}
        self._online_by_name: list[Player] = []
        self._by_skeleton: dict[str, list[Player]] = {}

    def __iter__(self) -> Iterator[Player]:
        return iter(self._by_name.values())

    @property
    def online(self) -> Collection[Player]:
        """Those with an open session."""
        return self._online

    def search(self, start: str) -> Iterator[Player]:
        """Those online whose names start so, by name. With no start, in order of arrival."""
        if not (start := start.lower()):
            return iter(self._online)
        ordered = self._online_by_name
        places = range(bisect_left(ordered, start, key=_lower_name), len(ordered))
        return takewhile(lambda p: _lower_name(p).startswith(start), (ordered[n] for n in places))

    def find(self, name: str) -> Player | None:
        return self._by_name.get(name.lower())

    def get(self, name: str) -> Player:
        """Someone who is online, or whose link has only just gone."""
        player = self.find(name)
        if player is None or not (player.sessions or player.held):
            raise Refused(Cause.NO_PLAYER, "Nobody of that name is online.")
        return player

    def by_key(self, key: str) -> Player | None:
        return self._by_key.get(key)

    def account_name(self, key: str) -> str | None:
        """Whether or not its player is online. None if the key is no account's."""
        account = self._store.account(account_id_of(key)) if is_account_key(key) else None
        return None if account is None else account.name

    def by_secret(self, secret: str) -> Player | None:
        """A guest's secret does not open the account that they have since made."""
        player = self._by_key.get(guest_key(secret))
        return player if player is not None and player.account is None else None

    def look_alikes(self, name: str, besides: Player | None) -> list[Player]:
        """The players who have this name, or one like it."""
        similar = self._by_skeleton.get(skeleton(name), ())
        return [each for each in similar if each is not besides and look_alike(name, each.name)]

    def new_guest_name(self) -> str:
        return guest_name(self._store.new_guest_number())

    def add_guest(self, name: str, secret: str | None = None) -> Player:
        """The caller has checked the name."""
        if secret is None or guest_key(secret) in self._by_key:
            secret = new_secret()
        return self._add(Player(guest_key(secret), name, secret=secret))

    def for_account(self, account: Account) -> Player:
        key = account_key(account.id)
        known = self._by_key.get(key)
        return known or self._add(Player(key, account.name, account, aliases=account.aliases))

    def for_stored_seat(self, name: str, account_id: int | None, key: str | None) -> Player:
        """Whoever had a seat when the hub last stopped."""
        if account_id is not None and (known := self._by_key.get(account_key(account_id))):
            return known  # With many games each, this saves most reads of the store.
        if account_id is not None and (account := self._store.account(account_id)) is not None:
            return self.for_account(account)
        if key is not None and key in self._by_key:
            return self._by_key[key]
        if account_id is not None or self.find(name) or self._store.find_account(name):
            name = self.new_guest_name()
        return (
            self.add_guest(name) if key is None else self._add(Player(key, name, knows_secret=True))
        )

    def rename(self, player: Player, name: str) -> None:
        online = player in self._online
        if online:
            self._remove_sorted(player)
        self._remove(player)
        player.name = name
        self._add(player)
        if online:
            self._add_sorted(player)

    def set_account(self, player: Player, account: Account | None) -> None:
        """A guest has registered, or an account has been deleted."""
        self._remove(player)
        if account is not None:
            player.guest_key, player.key, player.secret = player.key, account_key(account.id), None
        else:
            player.aliases, player.guest_key = player.known_as, None
            player.secret = new_secret()
            player.key = guest_key(player.secret)
        player.account = account
        self._add(player)

    def review(self, player: Player) -> None:
        """Call when their sessions or seats have changed. With none of either, they are removed."""
        if self._by_key.get(player.key) is not player:
            return
        if player.sessions:
            if player not in self._online:
                self._online[player] = None
                self._add_sorted(player)
            return
        if player in self._online:
            del self._online[player]
            self._remove_sorted(player)
        if not (player.held or player.tables or player.retained):
            self._remove(player)

    def _add_sorted(self, player: Player) -> None:
        insort(self._online_by_name, player, key=_lower_name)

    def _remove_sorted(self, player: Player) -> None:
        ordered = self._online_by_name
        first = bisect_left(ordered, _lower_name(player), key=_lower_name)
        del ordered[ordered.index(player, first)]

    def _add(self, player: Player) -> Player:
        self._by_name[player.name.lower()] = player
        for key in player.keys:
            self._by_key[key] = player
        self._by_skeleton.setdefault(skeleton(player.name), []).append(player)
        return player

    def _remove(self, player: Player) -> None:
        del self._by_name[player.name.lower()]
        for key in player.keys:
            del self._by_key[key]
        alike = skeleton(player.name)
        self._by_skeleton[alike].remove(player)
        if not self._by_skeleton[alike]:
            del self._by_skeleton[alike]


def _lower_name(player: Player) -> str:
    return player.name.lower()
