"""The list of games, kept fresh for those in the waiting area."""

from gamehub.doors.interface import DoorContext
from gamehub.doors.mchess.codec import GameList, encode_games
from gamehub.games.martian import MartianChess
from gamehub.lobby import Bot, Lobby, TableNotice, Taken
from gamehub.net.live_list import LiveList


def live_game_list(context: DoorContext) -> LiveList:
    games = LiveList(context.network, lambda: encode_games(_open_games(context.lobby)))

    def on_notice(notice: TableNotice) -> None:
        if notice.table.game.key == MartianChess.key:
            games.changed()

    context.lobby.events.subscribe(on_notice, TableNotice)
    return games


def _open_games(lobby: Lobby) -> GameList:
    game = lobby.rooms.games.get(MartianChess.key)
    for table in () if game is None else lobby.tables.waiting(game):
        if table.open_to_all and table.live:
            yield table.number, [seat.name for seat in table.seats if isinstance(seat, Taken | Bot)]
