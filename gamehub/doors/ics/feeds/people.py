"""Players as this door shows them: by handle and chess rating."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from gamehub.doors.ics.wire.games import Person
from gamehub.doors.ics.wire.handles import handle_of
from gamehub.games.chess import Chess
from gamehub.lobby import Account, Lobby, Player, PlayerChanged, Refused, Standing

MAX_RATING = 9999


class People:
    """The lobby keeps the ratings of those who have sat down. Any other is read once."""

    def __init__(self, lobby: Lobby) -> None:
        self._archive = lobby.archive
        self._ratings: WeakKeyDictionary[Player, int | None] = WeakKeyDictionary()
        lobby.events.subscribe(self._on_notice, PlayerChanged)

    def person(self, player: Player) -> Person:
        if (rating := self._rating(player)) is not None:
            rating = min(MAX_RATING, max(0, rating))
        return Person(handle_of(player.name), player.account is not None, rating, player.engine)

    def standing(self, account: Account) -> Standing | None:
        return next((s for s in self._archive.standings(account) if s.game == Chess.key), None)

    def _rating(self, player: Player) -> int | None:
        if player.ratings is not None:
            kept = player.ratings.get(Chess.key)
            return None if kept is None else kept.points
        if player.account is not None and player not in self._ratings:
            with suppress(Refused):  # The disk is failing, and a game can do without a rating.
                standing = self.standing(player.account)
                self._ratings[player] = None if standing is None else standing.rating
        return self._ratings.get(player)

    def _on_notice(self, notice: PlayerChanged) -> None:
        self._ratings.pop(notice.player, None)
