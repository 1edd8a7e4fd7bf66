"""Requests that only ask: for players, ratings and past games."""

from twisted.internet.defer import Deferred

from gamehub.doors.web import messages, rows
from gamehub.doors.web.http.downloads import Downloads
from gamehub.doors.web.requests import Find, History, Leaders, Query, Replay
from gamehub.doors.web.scoresheet import Scoresheet
from gamehub.games.interface import IExporter
from gamehub.lobby.core import Lobby
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.limits import Throttle
from gamehub.lobby.players import Player

MOST_LEADERS = 50
GAMES_PER_PAGE = 20


class Queries:
    """They cost what the like commands do, and are allowed at the same rate."""

    def __init__(self, lobby: Lobby, downloads: Downloads) -> None:
        self._lobby = lobby
        self._downloads = downloads
        self._throttle = Throttle(lobby.clock, "Too many requests.")

    def answer(self, player: Player, query: Query) -> object:
        lobby = self._lobby
        player.require_admitted()
        self._throttle.take(player.serial, lobby.limits.commands, player.client.origin)
        match query:
            case Find(start):
                start = start.lower()
                return rows.people(p for p in lobby.players if p.name.lower().startswith(start))
            case Leaders(game):
                return lobby.archive.leaders(lobby.rooms.find_game(game), MOST_LEADERS)
            case History(name, before):
                return self._profile(player, name, before)
            case Replay(game_id):
                return Deferred.fromCoroutine(self._recording(player, game_id))

    def _profile(self, viewer: Player, name: str, before: int | None) -> messages.Profile:
        archive, account = self._lobby.archive, self._lobby.accounts.get(name)
        page = archive.history(viewer, account, before, GAMES_PER_PAGE)
        games = [rows.finished_game(game) for game in page.games]
        return messages.Profile(
            account.name, account.id, archive.standings(account), games, page.older
        )

    async def _recording(self, viewer: Player, game_id: int) -> messages.Recording:
        finished = self._lobby.archive.game(viewer, game_id)
        record = finished.record
        if (game := self._lobby.rooms.games.get(record.game)) is None:
            raise Refused(Cause.NO_ROOM, f"This hub no longer plays {record.game}.")
        sheet, moves = Scoresheet(game, record), finished.moves
        await self._lobby.archive.replays.request(viewer.client.origin, moves, sheet.follow(moves))
        exporter = IExporter(game, None)
        return messages.Recording(
            rows.finished_game(finished),
            sheet.whole(moves),
            None if exporter is None else self._downloads.link(viewer, record),
            None if exporter is None else exporter.extension,
        )
