"""The rooms and games that one dialect offers."""

from collections.abc import Sequence
from typing import NamedTuple

from gamehub import __version__
from gamehub.doors.ggz.wire.dialects import Dialect
from gamehub.doors.ggz.wire.markup import NONE, description, escape
from gamehub.games.interface import IGame
from gamehub.lobby import Room
from gamehub.streams.interface import IStreamType

# No client has a game program of this version. Such a game is listed all the same, since ggz-gtk
# takes the last room without one for the Lobby.
UNPLAYABLE = "none"
# The Java client finds its program for one of this engine's games by the game's name.
CARDS_ENGINE = "GGZCards"


class Program(NamedTuple):
    """What a client picks a game program by."""

    engine: str
    version: str


class Catalogue:
    """A game is listed once for each program that its rooms ask for."""

    def __init__(
        self, dialect: Dialect, rooms: Sequence[Room], streams: Sequence[IStreamType]
    ) -> None:
        self._dialect = dialect
        self._rooms = rooms
        self.streams = {kind.game: kind for kind in streams if dialect.version in kind.protocols}
        games: dict[tuple[IGame, Program], int] = {}
        self._game_ids = {
            room: games.setdefault((room.game, self._program(room.game, room)), len(games))
            for room in rooms
            if room.game is not None
        }
        # ggz-gtk crashes on entering a room that has no description.
        self._descriptions = {room: description(room.description or room.name) for room in rooms}
        self._game_lists = {
            full: dialect.listing(
                "game", "".join(self._game(n, *game, full) for game, n in games.items()).encode()
            )
            for full in (False, True)
        }

    def game_id(self, room: Room) -> int:
        return self._game_ids.get(room, NONE)

    def game_list(self, full: bool) -> bytes:
        return self._game_lists[full]

    def room_list(self, full: bool) -> bytes:
        entries = (
            f"<ROOM {self._dialect.room(room, self.game_id(room))}>\n"
            f"{self._descriptions[room] if full else ''}</ROOM>\n"
            for room in self._rooms
        )
        return self._dialect.listing("room", "".join(entries).encode())

    def _program(self, game: IGame, room: Room) -> Program:
        if (stream := self.streams.get(game.key)) is None:
            return Program(game.key, UNPLAYABLE)
        return Program(room.engine or stream.engine, room.version or stream.version)

    def _game(self, game_id: int, game: IGame, program: Program, full: bool) -> str:
        stream = self.streams.get(game.key)
        engine, version = program
        name = f"{engine}-{game.title}" if engine == CARDS_ENGINE else game.title
        spectators = stream is not None and stream.takes_spectators
        about = "<ABOUT AUTHOR='gamehub' URL=''/>\n" + description(game.description or game.title)
        return (
            f"<GAME ID='{game_id}' NAME='{escape(name)}' VERSION='{__version__}'>\n"
            f"<PROTOCOL ENGINE='{escape(engine)}' VERSION='{escape(version)}'/>\n"
            f"{self._dialect.allow(game.seat_counts, range(1, game.seat_counts[-1]), spectators)}"
            f"{about if full else ''}</GAME>\n"
        )
