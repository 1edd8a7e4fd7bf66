"""The stored games that have yet to come back after a start, so that the hub need not wait."""

from collections.abc import Callable

from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamehub.lobby.identity.records import Account
from gamehub.lobby.play.records import LiveGame


class RestoreQueue:
    """One is restored each tick, the nearest to its deadline first. Asking for one is quicker."""

    _log = Logger()

    def __init__(self, clock: IReactorTime) -> None:
        self.restore: Callable[[LiveGame], None] = lambda game: None
        self._clock = clock
        self._by_number: dict[int, LiveGame] = {}
        self._by_token: dict[str, int] = {}
        self._by_account: dict[int, list[int]] = {}
        self._order: list[int] = []
        """The next is last."""
        self._call: IDelayedCall | None = None

    def __len__(self) -> int:
        return len(self._by_number)

    def __contains__(self, number: int) -> bool:
        return number in self._by_number

    def add(self, game: LiveGame) -> None:
        record = game.record
        self._by_number[record.table] = game
        self._by_token[record.token] = record.table
        for seat in record.seats:
            if seat.account is not None:
                self._by_account.setdefault(seat.account, []).append(record.table)

    def start(self) -> None:
        if games := self._by_number:
            self._log.info("{count} correspondence games are still to be restored", count=len(self))
            self._order = sorted(games, key=lambda number: _deadline(games[number]), reverse=True)
            self._call = self._clock.callLater(0, self._restore_next)

    def stop(self) -> None:
        """Those that are left are in the store as they were."""
        if self._call is not None and self._call.active():
            self._call.cancel()

    def restore_number(self, number: int) -> None:
        if (game := self._by_number.pop(number, None)) is not None:
            self.restore(game)

    def restore_token(self, token: str) -> None:
        if token and token in self._by_token:
            self.restore_number(self._by_token[token])

    def restore_for(self, account: Account | None) -> None:
        if account is not None:
            for number in self._by_account.pop(account.id, ()):
                self.restore_number(number)

    def _restore_next(self) -> None:
        if self._order:
            self._call = self._clock.callLater(0, self._restore_next)
            self.restore_number(self._order.pop())
        else:
            self._by_number, self._by_token, self._by_account = {}, {}, {}
            self._log.info("All stored games have been restored")


def can_wait(game: LiveGame) -> bool:
    """Its clock runs on from what is stored, and only accounts have a claim on it."""
    record = game.record
    accounts = all(seat.account is not None or seat.bot is not None for seat in record.seats)
    return game.runs_on and accounts and not record.arranged


def _deadline(game: LiveGame) -> float:
    """An uptime. Each move has the same time, so it does not matter whose this one is."""
    control, turn = game.record.time_control, game.turn
    assert control is not None
    assert turn.since is not None
    return turn.since + control.seconds - turn.spent
