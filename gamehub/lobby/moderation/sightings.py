"""Who has a name, or lately had it, and where they connected from. It is kept in memory only."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.records import is_account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Network
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Origin

SIGHTING_SECONDS = 24 * 3600
MAX_SIGHTINGS = 10_000
MAX_LINKS = 4


@dataclass(frozen=True, slots=True)
class Sighting:
    name: str
    key: str
    links: tuple[tuple[str, Origin], ...]
    """Doors and origins, the latest last."""
    left: float | None = None
    """When they gave up the name or closed a session. None while they are here under it."""

    @property
    def guest(self) -> bool:
        return not is_account_key(self.key)

    @property
    def sites(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(origin.site for _, origin in self.links))

    def within(self, network: Network) -> bool:
        return any(origin.within(network) for _, origin in self.links)


class Sightings(SessionListener):
    def __init__(self, wall_time: Callable[[], float], players: Registry) -> None:
        self._wall_time = wall_time
        self._players = players
        self._past: OrderedDict[str, Sighting] = OrderedDict()
        """By lower-case name, oldest first."""

    def __iter__(self) -> Iterator[Sighting]:
        return iter(self._past.values())

    def find(self, name: str) -> Sighting | None:
        self.expire()
        player = self._players.find(name)
        if player is not None and player.sessions:
            return self._sighting(player, player.name, player.all_sessions)
        return self._past.get(name.lower())

    def expire(self) -> None:
        oldest = self._wall_time() - SIGHTING_SECONDS
        while self._past and (next(iter(self)).left or 0) <= oldest:
            self._past.popitem(last=False)

    def closed(self, session: Session) -> None:
        self._note(session.player, session.player.name, [session])

    def switched(self, session: Session, before: Player) -> None:
        self._note(before, before.name, [session])

    def renamed(self, player: Player, old_name: str) -> None:
        self._note(player, old_name, player.all_sessions)

    def _note(self, player: Player, name: str, sessions: Iterable[Session]) -> None:
        if not player.admitted:
            return
        sighting = self._sighting(player, name, sessions)
        self._past[name.lower()] = replace(sighting, left=self._wall_time())
        self._past.move_to_end(name.lower())
        if len(self._past) > MAX_SIGHTINGS:
            self._past.popitem(last=False)

    def _sighting(self, player: Player, name: str, sessions: Iterable[Session]) -> Sighting:
        earlier = self._past.get(name.lower())
        links = [*(earlier.links if earlier is not None and earlier.key in player.keys else ())]
        for session in sessions:
            link = session.capabilities.door, session.origin
            links = [*(each for each in links if each != link), link]
        return Sighting(name, player.key, tuple(links[-MAX_LINKS:]))
