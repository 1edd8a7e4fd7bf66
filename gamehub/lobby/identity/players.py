"""A player, and their sessions. Doors read their attributes; only the lobby writes them.

They name rooms and tables by number, since those are built on them.
"""

from dataclasses import dataclass, field
from math import inf

from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Event, EventBus, Info, Notice, Said, Topic
from gamehub.lobby.identity.clients import Capabilities, IClient
from gamehub.lobby.identity.records import Account, Rating
from gamehub.lobby.limits import Origin

_log = Logger()

MAX_ASKED = 16


@dataclass(eq=False, slots=True, weakref_slot=True)
class Player:
    """An account or a guest. One lasts as long as it has a session, open or held, or a seat."""

    key: str
    """Who this is, under any name: an account's id, or the digest of a guest's secret."""
    name: str
    account: Account | None = None
    secret: str | None = field(default=None, repr=False)
    """A guest's proof. After a restart the hub does not know it until it is shown."""
    knows_secret: bool = False
    """They have been told it for a game, so they can come back even if their client keeps none."""
    not_admitted: Info | None = None
    """Why nobody sees them, and they can do nothing but show who they are."""
    guest_key: str | None = None
    """Their key before they registered."""
    aliases: tuple[str, ...] = ()
    """The keys of players that they have been. These bring restrictions, but no rights."""
    sessions: tuple["Session", ...] = ()
    held: tuple["Session", ...] = ()
    """Sessions whose link was lost, and whose place is kept for a while."""
    tables: tuple[int, ...] = ()
    """Where they have a seat."""
    retained: int = 0
    """How many reasons there are, besides sessions and seats, to keep them in the registry."""
    last_game: int | None = None
    ratings: dict[str, Rating] | None = None
    """By game, once an account has sat at a table."""
    ignores: dict[str, str] = field(default_factory=dict)
    """Names by key."""
    contacts: dict[str, str] = field(default_factory=dict)
    """Keys by lower-case name, of those with whom they have talked in private."""
    unconfirmed_whisper: tuple[str, str] | None = None
    """The recipient's key and the text of one that was refused, as the name had changed hands."""
    whispers: tuple[tuple[float, Said], ...] = ()
    """The latest that they were sent, each with its time."""
    results: tuple[tuple[float, int], ...] = ()
    """Likewise, the ids of their games that have ended."""
    asked: tuple[tuple[int, Topic], ...] = ()
    """The tables and topics of the latest questions to them, answered or not, oldest first."""

    @property
    def admitted(self) -> bool:
        return self.not_admitted is None

    @property
    def all_sessions(self) -> tuple["Session", ...]:
        """The held ones, and then the open ones."""
        return self.held + self.sessions

    @property
    def keys(self) -> tuple[str, ...]:
        """What is promised to any of these is theirs."""
        return (self.key,) if self.guest_key is None else (self.key, self.guest_key)

    @property
    def known_as(self) -> tuple[str, ...]:
        """A mute, a ban or an ignore on any of these is on them."""
        return self.keys + self.aliases

    @property
    def moderator(self) -> bool:
        return self.account is not None and self.account.moderator

    @property
    def engine(self) -> bool:
        return self.account is not None and self.account.engine

    @property
    def full_name(self) -> str:
        return "" if self.account is None else self.account.full_name

    @property
    def hears(self) -> bool:
        return any(session.hears for session in self.sessions)

    @property
    def doors(self) -> list[str]:
        return list(dict.fromkeys(session.capabilities.door for session in self.sessions))

    def notify(self, event: Event) -> None:
        for session in self.sessions:
            session.notify(event)

    def inform(self, topic: Topic, text: str) -> None:
        self.notify(Info(topic, text))

    def note_asked(self, table: int, topic: Topic) -> None:
        earlier = [each for each in self.asked if each != (table, topic)]
        self.asked = (*earlier[1 - MAX_ASKED :], (table, topic))


@dataclass(eq=False, slots=True, weakref_slot=True)
class Session:
    """One connection of a player. Logging in or out can make it another player's."""

    events: EventBus = field(repr=False)
    client: IClient
    player: Player
    closed: bool = False
    key: str | None = field(default=None, repr=False)
    """With this a client that keeps secrets takes the session up again."""
    login: str | None = None
    """Shared by the sessions that came in by one password, or by the tokens made from it."""
    restricted: bool = False
    """It came in by a client password, so it can neither change the account nor moderate."""
    room_id: int | None = None
    table_number: int | None = None
    """Its current table."""
    returning_to: int | None = None
    """The table of the session that it took up."""
    ready: bool = True
    heard_from: int = 0
    """The serial of the last line of chat before it, or the first that it took up, opened."""
    heard_table_from: int = 0
    missed_from: int | None = None
    """Lines after this serial have yet to be sent to it."""
    left_table_at: float | None = None
    """When it was taken from a table without asking. Its player may still be typing for that."""
    unconfirmed_line: str | None = None
    """The line that was last kept from the room for that reason. Sent again, it goes there."""
    last_players: tuple[str, ...] = ()
    """The keys of those whose game ended at its latest table. Such a line goes to them."""
    last_input: float = inf
    """Kept by its door. What it was sent after this time may have been lost on a stalled link."""

    @property
    def capabilities(self) -> Capabilities:
        return self.client.capabilities

    @property
    def origin(self) -> Origin:
        return self.client.origin

    @property
    def moderator(self) -> bool:
        return self.player.moderator and not self.restricted

    @property
    def hears(self) -> bool:
        return self.room_id is not None and self.player.admitted and self.capabilities.shows_text

    def notify(self, event: Event) -> None:
        self.events.post(self._deliver, event)

    def inform(self, topic: Topic, text: str) -> None:
        self.notify(Info(topic, text))

    def require_admitted(self) -> None:
        if (why := self.player.not_admitted) is not None:
            raise Refused(Cause.NOT_LOGGED_IN, why.text)

    def require_unrestricted(self) -> None:
        if self.restricted:
            text = "A client password can only play and chat. Log in with your own password."
            raise Refused(Cause.NOT_ALLOWED, text)

    def own_account(self) -> Account:
        """For whatever would change it."""
        if self.player.account is None:
            raise Refused(Cause.NOT_LOGGED_IN, "You are not logged in to an account.")
        self.require_unrestricted()
        return self.player.account

    def _deliver(self, event: Event) -> None:
        try:
            self.client.notify(event)
        except Exception:
            _log.failure("A client failed on {event}", event=type(event).__name__)
            self.client.dismiss(Refused(Cause.INTERNAL_ERROR, "The hub met an internal error."))


@dataclass(slots=True)
class Welcomed(Event):
    """A session's first event, and again when its name, account, password or powers change."""

    player: Player


@dataclass(slots=True)
class PlayerChanged(Notice):
    """Their account, their standing or their powers."""

    player: Player
