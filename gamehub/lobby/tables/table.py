"""A table: its terms, its seats and who is at it. Doors read these; only the lobby writes them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from gamehub.games.interface import IGame, IOptionCheck, Options, options_for
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Event, Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.records import Rating, is_account_key
from gamehub.lobby.limits import Origin
from gamehub.lobby.play.clocks import TimeControl, by_correspondence
from gamehub.lobby.play.match import Match
from gamehub.lobby.rooms.audience import Audience
from gamehub.lobby.rooms.rooms import Room
from gamehub.lobby.tables.seats import (
    OPEN,
    Open,
    Presence,
    Reserved,
    Seat,
    Taken,
    claims_of,
    is_engine,
)


class State(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class ChallengeKind(StrEnum):
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    INVITATION = "invitation"
    """Unlike the others', its table was not opened for it, and outlasts it."""


@dataclass(frozen=True, slots=True)
class Challenge:
    """One player's asking another to a table. It goes by their keys, and follows their names."""

    kind: ChallengeKind
    sender: str
    sender_key: str
    recipient: str
    recipient_key: str
    holds_seat: bool


@dataclass(frozen=True, slots=True)
class Terms:
    game: IGame
    options: Options = field(default_factory=dict)
    time_control: TimeControl | None = None
    casual: bool = False
    private: bool = False

    @property
    def correspondence(self) -> bool:
        return by_correspondence(self.time_control)

    def complete(self, stored: bool = False) -> "Terms":
        """Check the options given, and fill in the rest. `stored` ones need only be in range."""
        game, chosen = self.game, self.options
        options = options_for(game, chosen)
        if chosen.keys() - options.keys():
            known = f"the options {', '.join(options)}" if options else "no options of its own"
            raise Refused(Cause.BAD_REQUEST, f"{game.title} has {known}.")
        for option in game.options:
            if not option.lowest <= options[option.name] <= option.highest:
                raise Refused(
                    Cause.BAD_REQUEST,
                    f"The {option.name} must be from {option.lowest} to {option.highest}.",
                )
        check = None if stored else IOptionCheck(game, None)
        if check is not None and (objection := check.objection_to(options)):
            raise Refused(Cause.BAD_REQUEST, objection)
        return Terms(game, options, self.time_control, self.casual, self.private)


@dataclass(frozen=True, slots=True)
class TablePlan:
    terms: Terms
    seats: Sequence[Seat]
    """Open, reserved or a bot's: nobody sits yet."""
    description: str = ""
    starts_when_full: bool = True
    needs_setup: bool = False
    """The game waits for `Hosting.configure`."""
    sized: bool = False
    """The number of seats was asked for, and is not just the usual one."""
    arranged: str = ""
    """The tag of one that `Arranging` opens."""
    any_seat: bool = False
    """Unless a seat is reserved for them, the player's is drawn, and not the first that is open."""

    @classmethod
    def for_people(
        cls, terms: Terms, player: Player, size: int | None, seat: int | None, any_seat: bool
    ) -> "TablePlan":
        """All its seats are open, but the one that the player may have chosen."""
        seats: list[Seat] = [OPEN] * (terms.game.seat_counts[0] if size is None else size)
        if seat is not None:
            if not 0 <= seat < len(seats):
                raise Refused(Cause.BAD_SEAT, f"The seats are numbered 1 to {len(seats)}.")
            seats[seat] = Reserved.for_player(player)
        return cls(terms, seats, sized=size is not None, any_seat=any_seat and seat is None)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table as it was at an event. By the time of delivery it may have changed again."""

    seats: tuple[Seat, ...]
    state: State
    description: str
    """Led by its terms, for clients that have no other place for them."""

    def seat_of(self, player: Player) -> int | None:
        return _seat_of(self.seats, player)


class Table:
    def __init__(self, number: int, room: Room, plan: TablePlan) -> None:
        self.number = number
        self.room = room
        self.terms = plan.terms
        self.game = plan.terms.game
        self.seats = tuple(plan.seats)
        self.description = plan.description
        self.starts_when_full = plan.starts_when_full
        self.needs_setup = plan.needs_setup
        self.arranged = plan.arranged
        self.locked = False
        self.closed = False
        self.token = ""
        """Whoever shows it is let in."""
        self.guest_list: dict[str, None] = {}
        """The keys of those who are let in without a challenge."""
        self.challenges: dict[str, Challenge] = {}
        """Those that stand, by their recipients' keys."""
        self.any_seat: tuple[str, ...] = ()
        """The keys of those who do not mind which seat they have."""
        self.seeks: dict[Player, TablePlan] = {}
        """What those who would as soon sit at any other table asked for."""
        self.opened = 0.0
        """A Unix time."""
        self.owner: Player | None = None
        self.viewers: dict[Session, None] = {}
        """The sessions whose current table this is."""
        self.spectators: Counter[Player] = Counter()
        self.audience = Audience()
        self.match: Match | None = None
        self.origins: dict[str, Origin] = {}
        """By site, where those who have sat here came from. The first opened it."""
        self.rematch_of: int | None = None
        self.rating_changes: dict[int, tuple[Rating, int]] = {}
        """By seat, the rating that its game has led to, and by how much that has moved."""
        self.unexcused: frozenset[int] = frozenset()
        """The seats that are away through no fault of the hub's. No pause waits for them."""

    @property
    def state(self) -> State:
        if self.match is None:
            return State.WAITING
        return State.PLAYING if self.match.result is None else State.FINISHED

    @property
    def in_play(self) -> bool:
        return self.state is State.PLAYING

    @property
    def private(self) -> bool:
        return self.terms.private

    @property
    def open_to_all(self) -> bool:
        return not (self.private or self.locked)

    @property
    def live(self) -> bool:
        """Its players are wanted now: it is waiting or in play, and not by correspondence."""
        return not self.terms.correspondence and self.state is not State.FINISHED

    @property
    def rated(self) -> bool:
        """While it waits: whether it will be, if people with accounts take its open seats."""
        if self.match is not None:
            return self.match.record.rated
        mixed = len(set(map(is_engine, self.seats))) > 1
        return not (self.terms.casual or mixed) and all(map(_may_be_rated, self.seats))

    @property
    def unanswered(self) -> bool:
        """It was opened for a challenge or a rematch, and lacks nothing but the answer."""
        asked = any(each.kind is not ChallengeKind.INVITATION for each in self.challenges.values())
        return asked and self.match is None and self.open_seat() is None

    def is_rematch_of(self, other: "Table | None") -> bool:
        match = None if other is None else other.match
        return match is not None and match.record.id == self.rematch_of

    def snapshot(self) -> Snapshot:
        terms = self.terms
        options = () if self.needs_setup else (f"{k}={v}" for k, v in terms.options.items())
        facts = (terms.time_control, *options, terms.casual and "casual", self.description)
        text = ", ".join(map(str, filter(None, facts)))
        return Snapshot(self.seats, self.state, text or ("" if self.needs_setup else "no clock"))

    def taken(self) -> list[Taken]:
        return [seat for seat in self.seats if isinstance(seat, Taken)]

    def players(self) -> list[Player]:
        return [seat.player for seat in self.taken()]

    def present(self) -> list[Player]:
        return [seat.player for seat in self.taken() if seat.presence is not Presence.AWAY]

    def absent(self) -> dict[int, Player]:
        """By seat."""
        return {
            index: seat.player
            for index, seat in enumerate(self.seats)
            if isinstance(seat, Taken) and seat.presence is Presence.AWAY
        }

    def seat_of(self, player: Player) -> int | None:
        return _seat_of(self.seats, player)

    def sessions_of(self, player: Player) -> list[Session]:
        return [session for session in player.sessions if session in self.viewers]

    def open_seat(self) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if isinstance(seat, Open)), None)

    def reservation(self, claims: Sequence[str]) -> int | None:
        for index, seat in enumerate(self.seats):
            if isinstance(seat, Reserved) and seat.claim in claims:
                return index
        return None

    def challenge_to(self, player: Player) -> Challenge | None:
        return next(filter(None, map(self.challenges.get, player.keys)), None)

    def seat_held_by(self, challenge: Challenge) -> int | None:
        return self.reservation((challenge.recipient_key,))

    def has_place_for(self, player: Player) -> bool:
        """Whether they have a seat, or one is reserved for them."""
        return self.number in player.tables or self.reservation(claims_of(player)) is not None

    def awaits(self, player: Player) -> bool:
        """Whether it is their move."""
        return self.match is not None and self.match.mover is player

    def expects(self, player: Player) -> bool:
        """Whether they may come, though it be private or locked."""
        return (
            self.has_place_for(player)
            or player in self.spectators
            or any(key in self.guest_list or key in self.challenges for key in player.keys)
        )

    def visible_to(self, player: Player) -> bool:
        return not self.private or self.expects(player)

    def require_waiting(self) -> None:
        if self.match is not None:
            raise Refused(Cause.IN_PLAY, "That game has already started.")

    def require_unarranged(self) -> None:
        if self.arranged:
            raise Refused(Cause.NOT_ALLOWED, "The hub has arranged this table, and it stays so.")

    def seat_at(self, index: int) -> Seat:
        if not 0 <= index < len(self.seats):
            raise Refused(Cause.BAD_SEAT, "There is no such seat.")
        return self.seats[index]

    def tell(self, event: Event, but_not: Player | None = None) -> None:
        for session in self.viewers:
            if session.player is not but_not:
                session.notify(event)

    def inform(self, topic: Topic, text: str, but_not: Player | None = None) -> None:
        self.tell(Info(topic, text), but_not)


def _may_be_rated(seat: Seat) -> bool:
    if isinstance(seat, Taken):
        return seat.player.account is not None
    if isinstance(seat, Reserved):
        return seat.key is None or is_account_key(seat.key)
    return isinstance(seat, Open)


def _seat_of(seats: Sequence[Seat], player: Player) -> int | None:
    for index, seat in enumerate(seats):
        if isinstance(seat, Taken) and seat.player is player:
            return index
    return None
