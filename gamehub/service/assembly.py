"""Turning a config and the installed plugins into a lobby and its doors."""

import time
from collections.abc import Callable
from random import Random

from twisted.internet.interfaces import IReactorTime
from twisted.plugin import getPlugins

from gamehub.commands import Commands
from gamehub.doors.interface import DoorContext, IDoor, IOptionalDoor
from gamehub.games.chess import Chess
from gamehub.games.interface import IGame
from gamehub.lobby import IBots, IPasswords, Lobby, Room
from gamehub.net.network import Network
from gamehub.service.config import Config, RoomSettings, as_list
from gamehub.service.errors import StartupError
from gamehub.service.plain_text import plain_line, plain_lines
from gamehub.service.validation import suggest, suggest_key
from gamehub.store import SqliteStore
from gamehub.streams.interface import IStreamType
from gamehub.tournaments.core import Tournaments
from gamehub.tournaments.pairing import IPairer

LATER_GAMES = ("chinese", "dots", "hearts", "spades")
"""Their default rooms come last, so that the rooms of earlier releases keep their numbers."""
GTK_TICTACTOE_ROOM = RoomSettings(
    "TicTacToe (GTK)", "TicTacToe for the GTK client of GGZ 0.99.", "tictactoe", "dio/5+dev"
)
"""A room advertises one version, and that client asks for another than all the rest."""


def build_context(
    config: Config,
    clock: IReactorTime,
    store: SqliteStore,
    bots: IBots,
    passwords: IPasswords,
    pairer: IPairer,
    wall_time: Callable[[], float] = time.time,
    sides: Random | None = None,
) -> DoorContext:
    lobby = Lobby(
        clock=clock,
        store=store,
        bots=bots,
        passwords=passwords,
        rooms=build_rooms(config),
        limits=config.limits,
        access=config.access,
        name=plain_line(config.name),
        motd=plain_lines(config.motd),
        wall_time=wall_time,
        sides=sides,
    )
    tournaments = Tournaments(lobby, store, pairer)
    commands, streams = Commands(lobby, tournaments), list(getPlugins(IStreamType))
    return DoorContext(lobby, commands, Network(lobby), streams, tournaments)


def build_rooms(config: Config) -> list[Room]:
    games = {game.key: game for game in getPlugins(IGame)}
    settings = config.rooms or _default_rooms(list(games.values()))
    if settings[0].game is not None:
        raise StartupError("rooms[0].game: the first room is the Lobby, and cannot have a game")
    rooms = []
    for number, room in enumerate(settings):
        if room.game is not None and room.game not in games:
            hint = suggest(room.game, games)
            raise StartupError(f"rooms[{number}].game: there is no game {room.game!r}; {hint}")
        game = None if room.game is None else games[room.game]
        version = room.version and plain_line(room.version)
        engine = room.engine and plain_line(room.engine)
        name, description = plain_line(room.name), plain_line(room.description)
        rooms.append(Room(number, name, description, game, version, engine))
    return rooms


def plan_doors(config: Config) -> list[tuple[IDoor, list[str]]]:
    """Every installed door, with the endpoints on which it is to listen."""
    doors = {door.name: door for door in getPlugins(IDoor)}
    listen = config.listen or {}
    for name in listen:
        if name not in doors:
            raise StartupError(f"listen.{name}: no such door; {suggest_key(name, doors, Config)}")
    plan = []
    for name, door in sorted(doors.items()):
        closed = config.listen is not None and IOptionalDoor.providedBy(door)
        plan.append((door, as_list(listen.get(name, () if closed else door.default_endpoints))))
    return plan


def _default_rooms(games: list[IGame]) -> tuple[RoomSettings, ...]:
    # GGZ's Instant Gaming article has Chess in room 1.
    games.sort(key=lambda game: (game.key != Chess.key, game.key in LATER_GAMES, game.key))
    return (
        RoomSettings("Lobby", "Meet, talk and find a game."),
        *(RoomSettings(game.title, game.description, game.key) for game in games),
        GTK_TICTACTOE_ROOM,
    )
