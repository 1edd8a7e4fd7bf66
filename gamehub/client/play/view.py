"""What the hub's frames have said so far. Nothing here knows a rule or a widget."""

from dataclasses import dataclass, field
from enum import Enum, auto

from gamehub.doors.mchess.codec import parse_games, parse_seat
from gamehub.lobby import Topic
from gamehub.streams.martian.frames import parse_contents, parse_score, parse_square

Square = tuple[int, int]


class Stage(Enum):
    WAITING_AREA = auto()
    TABLE = auto()
    PLAYING = auto()
    WATCHING = auto()
    OVER = auto()


@dataclass(slots=True)
class Seat:
    name: str
    score: int


@dataclass(slots=True)
class Game:
    pieces: dict[Square, str] = field(default_factory=dict)
    seats: dict[int, Seat] = field(default_factory=dict)
    """By quadrant."""
    turn: str | None = None
    in_hand: Square | None = None
    last_move: list[Square] = field(default_factory=list)
    result: str | None = None
    arranged: bool = False
    """It is a tournament's."""

    def seat_of(self, name: str) -> int | None:
        return next((number for number, seat in self.seats.items() if seat.name == name), None)

    def rename(self, old: str, new: str) -> None:
        if (number := self.seat_of(old)) is not None:
            self.seats[number].name = new
        if self.turn == old:
            self.turn = new

    def put(self, x: int, y: int, piece: str) -> None:
        if (x, y) in self.pieces:  # Described before, so this is one end of a move.
            self.last_move = [*self.last_move[-1:], (x, y)]
        self.pieces[x, y] = piece
        self.in_hand = None


@dataclass(slots=True)
class View:
    name: str = ""
    open_games: list[tuple[int, list[str]]] = field(default_factory=list)
    table: int | None = None
    game: Game | None = None
    """A finished game stays until the player has looked at it."""
    paired: bool = False
    """The next game to start is a tournament's."""

    @property
    def stage(self) -> Stage:
        if self.game is None:
            return Stage.WAITING_AREA if self.table is None else Stage.TABLE
        if self.game.result is not None:
            return Stage.OVER
        return Stage.WATCHING if self.game.seat_of(self.name) is None else Stage.PLAYING

    def informed(self, topic: str | None) -> None:
        if topic == Topic.PAIRED:
            self.paired = True
        elif topic == Topic.SCORED:
            # After a reconnection, this is the only sign of what the game was.
            if self.game is not None and not self.paired:
                self.game.arranged = True
            self.paired = False

    def update(self, keyword: bytes, text: str) -> None:
        match keyword:
            case b"NAME":
                if self.game is not None and text.lower() == self.name.lower():
                    self.game.rename(self.name, text)  # A login elsewhere can change its case.
                self.name = text
            case b"DUDE":
                self._leave_table()
            case b"GAME":  # Sent only to the waiting area. One who leaves a game gets no OVER.
                self.open_games = parse_games(text)
                self._leave_table()
            case b"JOIN" | b"NEWG":
                self.table, self.game = parse_seat(text)[0], None
            case b"STRT":  # After a takeback too.
                self.game, self.paired = Game(arranged=self.paired), False
            case _ if self.game is not None:
                self._update_game(self.game, keyword, text)

    def _leave_table(self) -> None:
        self.table = None
        if self.stage is not Stage.OVER:
            self.game = None

    def _update_game(self, game: Game, keyword: bytes, text: str) -> None:
        match keyword:
            case b"SQUR":
                game.put(*parse_contents(text))
            case b"PLYR":
                number, score, name = parse_score(text)
                game.seats[number] = Seat(name, score)
            case b"TURN":
                game.turn = text
            case b"PKUP":
                game.in_hand = parse_square(text)
            case b"PTDN":
                game.in_hand = None
            case b"OVER":
                game.result, game.turn, game.in_hand, self.table = text, None, None, None
