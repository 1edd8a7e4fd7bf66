"""What a game stream is: the bytes that a client's game program reads and writes."""

from collections.abc import Callable

from zope.interface import Attribute, Interface

from gamehub.lobby import Event, Lobby, Session


class IStream(Interface):
    """One session's stay at one table."""

    def notify(event: Event) -> None:
        """Takes the session's events, from `Seated` until it leaves the table."""

    def feed(data: bytes) -> None:
        """Takes bytes, cut anywhere. Raises `Refused` only if the stream is beyond repair."""


class IStreamType(Interface):
    """One game in one version of its wire format, found as a Twisted plugin."""

    game: str = Attribute("The key of the game.")
    engine: str = Attribute("With the version, how a GGZ client picks its game program.")
    version: str = Attribute("Clients compare it as a string.")
    protocols: frozenset[int] = Attribute("The GGZ lobby protocols that offer it.")
    asks_setup: bool = Attribute("Its first player chooses the clock or options once seated.")
    forbids_leaving: bool = Attribute("Leaving a game in play must be forced.")
    takes_spectators: bool = Attribute("Its game programs can show a game to a spectator.")

    def open(lobby: Lobby, session: Session, send: Callable[[bytes], None]) -> IStream:
        """Nothing is sent until the first event."""
