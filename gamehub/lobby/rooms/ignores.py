"""Who does not want to hear whom. It follows the player, whatever name they take."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.clients import IClient
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.rooms.records import IChatStore
from gamehub.lobby.storage import StoreError, needs_storage

MAX_IGNORED = 100


def ignores(listener: Player, speaker_keys: Sequence[str]) -> bool:
    return any(key in listener.ignores for key in speaker_keys)


class Ignores(SessionListener):
    """An account's are stored. A guest's last as long as the guest."""

    def __init__(self, store: IChatStore, players: Registry) -> None:
        self._store = store
        self._players = players
        self._ignored_by: dict[str, set[Player]] = {}
        """By key, the players online who ignore it."""
        self.on_change: list[Callable[[Player], None]] = []

    def clients_ignoring(self, speaker_keys: Sequence[str]) -> Collection[IClient]:
        if not self._ignored_by:
            return ()
        listeners = (each for key in speaker_keys for each in self._ignored_by.get(key, ()))
        return {session.client for listener in listeners for session in listener.sessions}

    def shuts_out(self, listener: Player, speaker: Player) -> bool:
        """The listener need not be online."""
        ignored: Collection[str] = listener.ignores
        if listener.account is not None and not listener.sessions:
            with needs_storage():
                ignored = self._store.ignores(listener.account.id)
        return any(key in ignored for key in speaker.known_as)

    def names(self, player: Player) -> list[str]:
        """Those whom they ignore, by the names that these go by now."""
        return sorted(self._name(key, name) for key, name in player.ignores.items())

    def unignore(self, player: Player, name: str) -> bool:
        """Returns whether anyone of that name was ignored."""
        kept = {
            key: known
            for key, known in player.ignores.items()
            if name.lower() != self._name(key, known).lower()
        }
        if len(kept) == len(player.ignores):
            return False
        self._set(player, kept)
        return True

    def ignore(self, player: Player, other: Player) -> None:
        if other is player:
            raise Refused(Cause.BAD_REQUEST, "You cannot ignore yourself.")
        if len(player.ignores) >= MAX_IGNORED:
            raise Refused(Cause.NOT_ALLOWED, f"You can ignore at most {MAX_IGNORED} players.")
        self._set(player, player.ignores | {other.key: other.name})

    def rename(self, key: str, name: str) -> None:
        """The caller sees to the store, as for `forget`."""
        for player in self._players:
            if key in player.ignores:
                player.ignores[key] = name

    def forget(self, key: str) -> None:
        self._ignored_by.pop(key, None)
        for player in self._players:
            player.ignores.pop(key, None)

    def opened(self, session: Session, previous: Session | None) -> None:
        player = session.player
        if len(player.sessions) == 1:
            if player.account is not None:
                with suppress(StoreError):
                    player.ignores.update(self._store.ignores(player.account.id))
            self._index(player)

    def closed(self, session: Session) -> None:
        if not session.player.sessions:
            self._unindex(session.player)

    def switched(self, session: Session, before: Player) -> None:
        if not before.sessions:
            self._unindex(before)
        self.opened(session, None)

    def registered(self, player: Player) -> None:
        if player.ignores:
            with suppress(Refused):  # They are stored with the next change.
                self._set(player, player.ignores)

    def _name(self, key: str, last_known: str) -> str:
        if (player := self._players.by_key(key)) is not None:
            return player.name
        # Someone else has the name now, and must not be taken for the one who is ignored.
        return last_known if self._players.find(last_known) is None else f"{last_known}(gone)"

    def _set(self, player: Player, ignored: dict[str, str]) -> None:
        if player.account is not None:
            with needs_storage():
                self._store.set_ignores(player.account.id, ignored)
        self._unindex(player)
        player.ignores = ignored
        self._index(player)
        for callback in self.on_change:
            callback(player)

    def _index(self, player: Player) -> None:
        for key in player.ignores:
            self._ignored_by.setdefault(key, set()).add(player)

    def _unindex(self, player: Player) -> None:
        for key in player.ignores:
            self._ignored_by[key].remove(player)
            if not self._ignored_by[key]:
                del self._ignored_by[key]
