"""A connection, as the lobby sees it. Each door supplies its own."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from zope.interface import Attribute, Interface, implementer

from gamehub.games.interface import IGame
from gamehub.lobby.errors import Refused
from gamehub.lobby.events import Event, Said
from gamehub.lobby.limits import Origin


@dataclass(frozen=True, slots=True)
class Capabilities:
    """What a kind of client can and cannot do."""

    door: str
    shows_text: bool = True
    shows_takebacks: bool = False
    shows_recent_chat: bool = False
    """It takes a room's earlier chat as `RecentChat`. Others get a few lines, as `Info`."""
    changes_seat: bool = False
    """It can be given another seat while it waits."""
    draws_side: bool = True
    """At a table that it opens, a seat that it does not choose is drawn, and is not the first."""
    chooses_room: bool = False
    """It is in no room until it enters one. Other clients start in the Lobby."""
    hears_room_at_table: bool = False
    lingers: bool = False
    """It stays at a finished table until it asks to leave."""
    needs_ready: bool = False
    """Its game must not start until the door has called `Seating.ready`."""
    casual_only: bool = False
    """A game is not rated if a player has only such clients at the table when it starts."""
    reconnects: bool = False
    """It comes back by itself after a lost link, so any place of its is worth holding."""
    keeps_secret: bool = False
    """It keeps a guest's secret from the start, and shows it as it comes in."""
    concurrent: bool = False
    """A player may have several at once. Otherwise a second on this door replaces the first."""


class IAnnouncer(Interface):
    """Carries chat to many clients of one kind, so that it is encoded once."""

    def announce(said: Said, clients: Collection[Any]) -> None:
        """The clients are those that name this announcer."""


class IClient(Interface):
    capabilities: Capabilities = Attribute("It may change only away from any table.")
    origin: Origin = Attribute("Where it connects from.")
    announcer: IAnnouncer = Attribute("Shared by all clients that read the same bytes.")
    round_trip: float = Attribute("Its link's delay in seconds, as the hub has measured it.")

    def can_show(game: IGame, watching: bool) -> bool:
        """Whether it could play this game, or show it to a spectator."""

    def notify(event: Event) -> None:
        """Pass on an event. None comes once the session has closed."""

    def dismiss(reason: Refused) -> None:
        """The lobby has closed the session. Say why, if the protocol can, and hang up."""


@implementer(IClient)
class Departed:
    """Takes the place of a client that has gone, so that its connection is freed at once."""

    round_trip = 0.0

    def __init__(self, client: IClient) -> None:
        self.capabilities = client.capabilities
        self.origin = client.origin
        self.announcer = client.announcer

    def can_show(self, game: IGame, watching: bool) -> bool:
        return False

    def notify(self, event: Event) -> None:
        pass

    def dismiss(self, reason: Refused) -> None:
        pass
