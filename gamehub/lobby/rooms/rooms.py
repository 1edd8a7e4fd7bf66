"""The rooms, who is listed in each, and which chat each session hears."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from twisted.internet.interfaces import IReactorTime

from gamehub.games.interface import IGame
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Notice, Said
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Allowance, Limits
from gamehub.lobby.rooms.audience import Audience


@dataclass(eq=False, slots=True)
class Room:
    id: int
    name: str
    description: str
    game: IGame | None = None
    version: str | None = None
    engine: str | None = None
    """With `version`, advertised in place of those of the game's stream."""
    members: Counter[Player] = field(default_factory=Counter)
    """Those with a session here or at a public table here, and how many such sessions each has."""
    audience: Audience = field(default_factory=Audience)


@dataclass(slots=True)
class PlayerListed(Notice):
    """A change of name is an unlisting and a listing."""

    player: Player
    name: str
    room: Room
    came_from: Room | None


@dataclass(slots=True)
class PlayerUnlisted(Notice):
    player: Player
    name: str
    room: Room
    went_to: Room | None


@dataclass(slots=True)
class Place:
    """Where a session is listed, and what it hears."""

    rooms: tuple[Room, ...] = ()
    audiences: tuple[Audience, ...] = ()
    table_room: Room | None = None
    table_audience: Audience | None = None
    last_table_lines: tuple[Said, ...] = ()
    """The chat at the table that it last left, for a report."""


class Rooms(SessionListener):
    """Ids are positions in the list, and the first room is the Lobby."""

    def __init__(
        self, clock: IReactorTime, limits: Limits, events: EventBus, rooms: Sequence[Room]
    ) -> None:
        self._clock = clock
        self._limits = limits
        self._events = events
        self._entries = Allowance(clock, "You are changing rooms too often.")
        self._rooms = rooms
        self._places: dict[Session, Place] = {}
        self.lobby = rooms[0]
        self.games = {room.game.key: room.game for room in rooms if room.game is not None}
        self.everyone = Audience()
        self.on_entry: list[Callable[[Session], None]] = []

    def __iter__(self) -> Iterator[Room]:
        return iter(self._rooms)

    def get(self, room_id: int) -> Room:
        if not 0 <= room_id < len(self._rooms):
            raise Refused(Cause.NO_ROOM, "There is no such room.")
        return self._rooms[room_id]

    def named(self, name: str) -> Room | None:
        return next((room for room in self._rooms if room.name == name), None)

    def find_game(self, name: str) -> IGame:
        """By its key or title, or the start of just one."""
        name = name.lower()
        if name in self.games:
            return self.games[name]
        found = [
            game
            for game in self.games.values()
            if game.key.startswith(name) or game.title.lower().replace(" ", "").startswith(name)
        ]
        if len(found) != 1 or not name:
            raise Refused(Cause.BAD_REQUEST, f"Name one of the games: {', '.join(self.games)}.")
        return found[0]

    def for_game(self, game: IGame, preferred: Room | None = None) -> Room:
        for room in (preferred, *self._rooms):
            if room is not None and room.game is game:
                return room
        raise Refused(Cause.NO_ROOM, f"This hub has no room for {game.title}.")

    def of(self, session: Session) -> Room | None:
        return None if session.room_id is None else self._rooms[session.room_id]

    def listing(self, player: Player) -> list[Room]:
        return [room for room in self._rooms if player in room.members]

    def place_of(self, session: Session) -> Place:
        return self._places[session]

    def enter(self, session: Session, room: Room) -> None:
        """A session that is not yet admitted is not listed there, and hears nothing."""
        rates = self._limits.commands, self._limits.commands_per_address
        self._entries.take(session.player.key, session.origin, *rates)
        session.room_id = room.id
        self._update(session)
        for callback in self.on_entry:
            callback(session)

    def set_table(self, session: Session, room: Room | None, audience: Audience | None) -> None:
        """It has come to a table with this chat, and is listed in this room; or has left one."""
        place = self._places[session]
        if place.table_audience is not None:
            place.last_table_lines = tuple(place.table_audience.recent)
            session.left_table_at, session.unconfirmed_line = self._clock.seconds(), None
        if audience is not None:
            session.last_players = ()
        place.table_room, place.table_audience = room, audience
        if not session.closed:
            self._update(session)

    def opened(self, session: Session, previous: Session | None) -> None:
        capabilities = session.capabilities
        if not capabilities.chooses_room:
            same_door = previous is not None and previous.capabilities.door == capabilities.door
            session.room_id = previous.room_id if previous and same_door else self.lobby.id
        self._places[session] = Place()
        self._update(session)

    def closed(self, session: Session) -> None:
        self._move(session, session.player, (), ())
        del self._places[session]

    def switched(self, session: Session, before: Player) -> None:
        self._move(session, before, (), ())
        self._update(session)

    def renamed(self, player: Player, old_name: str) -> None:
        for room in self.listing(player):
            self._events.publish(PlayerUnlisted(player, old_name, room, None))
            self._events.publish(PlayerListed(player, player.name, room, None))

    def _update(self, session: Session) -> None:
        if not session.player.admitted:
            return
        place, home = self._places[session], self.of(session)
        audiences: tuple[Audience, ...] = ()
        if home is not None and session.hears:
            audiences = (self.everyone,)
            if place.table_audience is None or session.capabilities.hears_room_at_table:
                audiences += (home.audience,)
            if place.table_audience is not None:
                audiences += (place.table_audience,)
        rooms = tuple(filter(None, dict.fromkeys((home, place.table_room))))
        self._move(session, session.player, rooms, audiences)

    def _move(
        self,
        session: Session,
        player: Player,
        rooms: tuple[Room, ...],
        audiences: tuple[Audience, ...],
    ) -> None:
        place = self._places[session]
        for audience in place.audiences:
            if audience not in audiences:
                audience.remove(session.client)
        for audience in audiences:
            audience.add(session.client)
        left = [room for room in place.rooms if room not in rooms]
        entered = [room for room in rooms if room not in place.rooms]
        place.rooms, place.audiences = rooms, audiences

        for room in left:
            room.members[player] -= 1
            if not room.members[player]:
                del room.members[player]
                went_to = entered[0] if entered else None
                self._events.publish(PlayerUnlisted(player, player.name, room, went_to))
        for room in entered:
            room.members[player] += 1
            if room.members[player] == 1:
                came_from = left[0] if left else None
                self._events.publish(PlayerListed(player, player.name, room, came_from))
