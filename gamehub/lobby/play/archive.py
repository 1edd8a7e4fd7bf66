"""Finished games and ratings, and who may see them. A viewer of None is the public."""

from collections import OrderedDict
from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from twisted.internet.interfaces import IReactorTime

from gamehub.games.interface import IExporter, IGame
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.identity.records import Account, IIdentityStore
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.limits import Origin
from gamehub.lobby.play import exports
from gamehub.lobby.play.records import FinishedGame, IGameStore, PastRating, Standing
from gamehub.lobby.play.replays import Replays
from gamehub.lobby.storage import GroupCommit, StoreError, needs_storage

MAX_IN_MEMORY = 2000
MAX_RECENT_RESULTS = 5
MAX_RATING_HISTORY = 200
PAGE = 10


@dataclass(frozen=True, slots=True)
class Page:
    games: Sequence[FinishedGame]
    older: int | None
    """The `before` of the next page, if there is one."""


@dataclass(frozen=True, slots=True)
class Export:
    file_name: str
    media_type: str
    text: str


class Archive(SessionListener):
    def __init__(
        self,
        clock: IReactorTime,
        store: IGameStore,
        people: IIdentityStore,
        commit: GroupCommit,
        games: Mapping[str, IGame],
        replays: Replays,
        site: str,
    ) -> None:
        self.replays = replays
        self._clock = clock
        self._store = store
        self._people = people
        self._commit = commit
        self._games = games
        self._site = site
        self._aborted: OrderedDict[int, FinishedGame] = OrderedDict()
        self._unseen: OrderedDict[str, tuple[int, ...]] = OrderedDict()
        """By key. An account's are stored too, but may be asked for before that is committed."""

    def rules_of(self, game: FinishedGame) -> IGame | None:
        return self._games.get(game.record.game)

    def exporter_of(self, game: FinishedGame) -> IExporter | None:
        return IExporter(self.rules_of(game), None)

    @property
    def extensions(self) -> list[str]:
        """Those of the games' own file formats."""
        exporters = (IExporter(game, None) for game in self._games.values())
        return sorted({exporter.extension for exporter in exporters if exporter is not None})

    def full_names(self, game: FinishedGame) -> list[str]:
        """By seat."""
        with needs_storage():
            return ["" if each is None else each.full_name for each in self._accounts(game)]

    def engines(self, game: FinishedGame) -> list[bool]:
        """By seat."""
        with needs_storage():
            return [each is not None and each.engine for each in self._accounts(game)]

    def note_aborted(self, game: FinishedGame) -> None:
        """It is not stored, but its players may yet come back to it, or ask for a rematch."""
        _remember(self._aborted, game.record.id, game)

    def erase_from_aborted(self, keys: Collection[str]) -> None:
        for game_id, game in self._aborted.items():
            if any(seat.key in keys for seat in game.record.seats):
                self._aborted[game_id] = replace(game, record=game.record.erasing(keys))

    def standings(self, account: Account) -> Sequence[Standing]:
        with needs_storage():
            return self._store.standings(account.id)

    def past_ratings(self, viewer: Player | None, account: Account) -> Sequence[PastRating]:
        """Only the account's owner learns when its private games were played."""
        with needs_storage():
            own = _owns(viewer, account.id)
            return self._store.past_ratings(account.id, MAX_RATING_HISTORY, own)

    def leaders(self, game: IGame, limit: int = PAGE, engines: bool = False) -> Sequence[Standing]:
        with needs_storage():
            return self._store.leaders(game.key, limit, engines)

    def history(
        self, viewer: Player | None, account: Account, before: int | None = None, limit: int = PAGE
    ) -> Page:
        """Newest first. Only the account's owner sees its private games."""
        with needs_storage():
            games = self._store.history(account.id, before, limit + 1, _owns(viewer, account.id))
            shown = [self._renamed(game) for game in games[:limit]]
        return Page(shown, games[limit - 1].record.id if len(games) > limit else None)

    def last_game_of(self, player: Player) -> int | None:
        if player.last_game is not None or player.account is None:
            return player.last_game
        latest = self.history(player, player.account, limit=1).games
        return latest[0].record.id if latest else None

    def game(self, viewer: Player | None, game_id: int) -> FinishedGame:
        """To an outsider, a private game is no different from one that was never played."""
        with needs_storage():
            game = self._find(game_id)
            if game is None or (game.record.private and not self._took_part(viewer, game)):
                raise Refused(Cause.NO_TABLE, "There is no such finished game.")
        return game

    async def export(self, viewer: Player | None, origin: Origin, game_id: int) -> Export:
        game = self.game(viewer, game_id)
        record = game.record
        if (exporter := self.exporter_of(game)) is None:
            raise Refused(Cause.BAD_REQUEST, f"There is no file format for {record.game}.")
        text = await self.replays.request(origin, game.moves, self.write(exporter, game))
        return Export(f"{record.game}-{record.id}.{exporter.extension}", exporter.media_type, text)

    def write(
        self,
        exporter: IExporter,
        game: FinishedGame,
        event: str = "",
        round_: str = "",
        summary: str = "",
    ) -> Generator[None, None, str]:
        """Work for `replays`. A `summary` takes the place of the result's own words."""
        annotated = self._annotated(game)
        summary = summary or annotated.summary
        return exports.export(
            exporter, replace(annotated, event=event, round=round_, summary=summary)
        )

    def as_json(self, game: FinishedGame) -> str:
        return exports.json_line(self._annotated(game))

    def note_result(self, player: Player, game_id: int) -> None:
        """It is kept for their return if they are away, or turn out to have been."""
        if player.sessions:
            earlier = player.results[1 - MAX_RECENT_RESULTS :]
            player.results = (*earlier, (self._clock.seconds(), game_id))
        else:
            self._keep_unseen(player, game_id)

    def take_unseen(self, player: Player) -> list[FinishedGame]:
        ids, account = set(self._unseen.pop(player.key, ())), player.account
        games: list[FinishedGame] = []
        with suppress(StoreError):
            ids.update(() if account is None else self._store.unseen_results(account.id))
            games = list(filter(None, map(self._find, sorted(ids))))
        if account is not None:
            for game in games:
                self._store.forget_unseen_result(account.id, game.record.id)
                self._commit.written()
        return games

    def closed(self, session: Session) -> None:
        player = session.player
        if not player.sessions:
            results, player.results = player.results, ()
            for ended, game_id in results:
                if ended > session.last_input and session in player.held:
                    self._keep_unseen(player, game_id)

    def registered(self, player: Player) -> None:
        assert player.guest_key is not None
        self._store.hand_over_games(player.guest_key, player.key)
        self._commit.written()

    def guest_left(self, player: Player) -> None:
        self._unseen.pop(player.key, None)
        self._store.forget_guest(player.key)
        self._commit.written()

    def _keep_unseen(self, player: Player, game_id: int) -> None:
        earlier = self._unseen.get(player.key, ())[1 - MAX_RECENT_RESULTS :]
        _remember(self._unseen, player.key, (*earlier, game_id))
        if player.account is not None and game_id not in self._aborted:
            self._store.add_unseen_result(player.account.id, game_id)
            self._commit.written()

    def _find(self, game_id: int) -> FinishedGame | None:
        game = self._aborted.get(game_id) or self._store.finished_game(game_id)
        return None if game is None else self._renamed(game)

    def _accounts(self, game: FinishedGame) -> list[Account | None]:
        return [self._people.account(s.account) if s.account else None for s in game.record.seats]

    def _renamed(self, game: FinishedGame) -> FinishedGame:
        """An account is shown under the name that it has now. The old one may be another's."""
        seats = tuple(
            seat if account is None else replace(seat, name=account.name)
            for seat, account in zip(game.record.seats, self._accounts(game), strict=True)
        )
        return replace(game, record=replace(game.record, seats=seats))

    def _annotated(self, game: FinishedGame) -> exports.AnnotatedGame:
        with needs_storage():
            game, ratings = self._renamed(game), self._store.ratings_before(game.record.id)
        return exports.AnnotatedGame(
            game,
            self._site,
            game.result.describe(game.record.names, self.rules_of(game)),
            [ratings.get(seat.account) if seat.account else None for seat in game.record.seats],
            self.full_names(game),
            self.engines(game),
        )

    def _took_part(self, viewer: Player | None, game: FinishedGame) -> bool:
        record = game.record
        return viewer is not None and (
            any(_owns(viewer, seat.account) for seat in record.seats)
            or (record.id in self._aborted and any(s.key in viewer.keys for s in record.seats))
            or any(self._store.guest_played(key, record.id) for key in viewer.keys)
        )


def _remember(recent: OrderedDict[Any, Any], key: object, value: object) -> None:
    recent[key] = value
    if len(recent) > MAX_IN_MEMORY:
        recent.popitem(last=False)


def _owns(viewer: Player | None, account: int | None) -> bool:
    return viewer is not None and viewer.account is not None and viewer.account.id == account
