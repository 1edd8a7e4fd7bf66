"""Requests that only ask: for players, ratings and past games."""

from functools import partial

from twisted.internet.defer import Deferred

from gamehub.doors.web.analysis import Analysis, can_analyse
from gamehub.doors.web.http.downloads import Downloads
from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.requests import (
    Analyse,
    Export,
    Find,
    History,
    Leaders,
    Opinion,
    Oversee,
    Parse,
    Pointing,
    Query,
    Ratings,
    Replay,
    Whois,
)
from gamehub.doors.web.views import rows
from gamehub.doors.web.views.moderation import moderation
from gamehub.doors.web.views.move_entry import parse_move, pointing
from gamehub.doors.web.views.scoresheet import replay
from gamehub.games.interface import IExporter
from gamehub.lobby import Allowance, Cause, Lobby, Player, Refused, Selection, Session

MAX_LEADERS = 50
GAMES_PER_PAGE = 20


class Queries:
    """They cost what the like commands do, and are allowed at the same rate."""

    def __init__(self, lobby: Lobby, downloads: Downloads) -> None:
        self._lobby = lobby
        self._downloads = downloads
        self._analysis = Analysis(lobby)
        self._allowance = Allowance(lobby.clock, "Too many requests.")

    def answer(self, session: Session, query: Query) -> object:
        lobby, player = self._lobby, session.player
        session.require_admitted()
        rates = lobby.limits.commands, lobby.limits.commands_per_address
        self._allowance.take(player.key, session.origin, *rates)
        match query:
            case Find(start):
                return rows.people(lobby, lobby.players.search(start))
            case Leaders(game):
                leaders = partial(lobby.archive.leaders, lobby.rooms.find_game(game), MAX_LEADERS)
                return [*leaders(), *leaders(engines=True)]
            case History(name, before):
                return self._profile(player, name, before)
            case Ratings(name):
                return lobby.archive.past_ratings(player, lobby.accounts.get(name))
            case Replay(game_id):
                return Deferred.fromCoroutine(self._recording(session, game_id))
            case Pointing(game, seats):
                return pointing(lobby.rooms.find_game(game), seats)
            case Parse(text, table):
                return parse_move(*lobby.tables.require_match(session, table), text)
            case Analyse():
                return Deferred.fromCoroutine(self._analysis.analyse(session, query))
            case Opinion():
                return Deferred.fromCoroutine(self._analysis.opinion(session, query))
            case Oversee():
                return moderation(lobby, session)
            case Whois(name):
                return lobby.moderation.whois(session, name)
            case Export():
                return Deferred.fromCoroutine(self._own_games(session, query))

    def _profile(self, viewer: Player, name: str, before: int | None) -> messages.Profile:
        archive, account = self._lobby.archive, self._lobby.accounts.get(name)
        page = archive.history(viewer, account, before, GAMES_PER_PAGE)
        games = [rows.finished_game(game, archive.rules_of(game)) for game in page.games]
        own = viewer.account is not None and viewer.account.id == account.id
        return messages.Profile(
            account.name,
            account.id,
            archive.standings(account),
            games,
            page.older,
            account.full_name,
            self._lobby.bulk_export.formats if own else (),
            account.engine,
        )

    async def _own_games(self, session: Session, query: Export) -> messages.GamesChunk:
        if (account := session.player.account) is None:
            raise Refused(Cause.NOT_LOGGED_IN, "A guest has no record. Register first.")
        selection = Selection(query.format, account.id)
        chunk = await self._lobby.bulk_export.chunk(selection, query.after, session.origin)
        missing = chunk.other_format + len(chunk.unreadable)
        return messages.GamesChunk(chunk.text, chunk.after, chunk.written, missing)

    async def _recording(self, session: Session, game_id: int) -> messages.Recording:
        finished = self._lobby.archive.game(session.player, game_id)
        record = finished.record
        if (game := self._lobby.rooms.games.get(record.game)) is None:
            raise Refused(Cause.NO_ROOM, f"This hub no longer plays {record.game}.")
        work = replay(game, record, finished.moves)
        sheet = await self._lobby.archive.replays.request(session.origin, finished.moves, work)
        exporter = IExporter(game, None)
        return messages.Recording(
            rows.finished_game(finished, game),
            sheet,
            None if exporter is None else self._downloads.link(session, record),
            None if exporter is None else exporter.extension,
            self._lobby.archive.full_names(finished),
            can_analyse(game, record),
            self._lobby.archive.engines(finished),
        )
