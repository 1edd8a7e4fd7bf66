"""Those who hear the same chat."""

from collections.abc import Collection

from gamehub.lobby.events import Said
from gamehub.lobby.identity.clients import IAnnouncer, IClient
from gamehub.lobby.identity.players import Player

MAX_RECENT_LINES = 100


class Audience:
    """Clients are kept by announcer, so that the lobby does no work per listener."""

    __slots__ = ("_clients", "dismissed", "dismissed_at", "recent", "subscribers")

    def __init__(self) -> None:
        self._clients: dict[IAnnouncer, dict[IClient, None]] = {}
        self.recent: list[Said] = []
        """For a session that comes back."""
        self.subscribers: Collection[Player] = ()
        """Those who are sent each line in private while they are elsewhere."""
        self.dismissed: Collection[Player] = ()
        """The players who were taken from the table as its game ended. They are too, for a time."""
        self.dismissed_at = 0.0

    def add(self, client: IClient) -> None:
        self._clients.setdefault(client.announcer, {})[client] = None

    def remove(self, client: IClient) -> None:
        clients = self._clients[client.announcer]
        del clients[client]
        if not clients:
            del self._clients[client.announcer]

    def remember(self, said: Said) -> None:
        self.recent.append(said)
        if len(self.recent) > MAX_RECENT_LINES:
            del self.recent[0]

    def announce(self, said: Said, but_not: Collection[IClient]) -> None:
        for announcer, clients in self._clients.items():
            announcer.announce(
                said,
                [client for client in clients if client not in but_not] if but_not else clients,
            )
