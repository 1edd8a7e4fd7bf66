"""What the parts of this package share: saving, timers, announcements and long work."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from twisted.internet.defer import Deferred
from twisted.internet.task import Cooperator, deferLater
from twisted.logger import Logger

from gamehub.lobby import Cause, Lobby, Refused, Session, Timer, Topic
from gamehub.tournaments.notices import EntryChanged, StandingsChanged, TournamentChanged
from gamehub.tournaments.pairing import Steps
from gamehub.tournaments.records import Entry, ITournamentStore
from gamehub.tournaments.tournament import Awaiting, Board, Countdown, Proposal, Tournament

Item = TypeVar("Item")
Product = TypeVar("Product")

STEPS_PER_TICK = 2
PLAYERS_PER_STEP = 25
SMALL_FIELD = 64
FEW_BOARDS = 1000
STANDINGS_SECONDS_PER_ENTRY = 0.002
SLOW_TIMER_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class _Waiter:
    then: Callable[[], None]

    def on_stored(self) -> None:
        self.then()

    def on_stalled(self) -> None:
        pass


class TournamentContext:
    _log = Logger()

    def __init__(self, lobby: Lobby, store: ITournamentStore) -> None:
        self.lobby = lobby
        self.store = store
        self.uptime = lobby.matches.uptime
        self.wall_time = lobby.matches.wall_time
        self.publish = lobby.events.publish
        self.stopped = False
        self.on_recounted: list[Callable[[Tournament], None]] = []
        """Called when the standings have caught up with every change."""
        self._stale: dict[Tournament, bool] = {}
        """Those that are being recounted, and whether a change has yet to be taken in."""
        self._cooperator = Cooperator(
            # A tick ends after a number of steps, not after the default 10 ms of real time.
            lambda: iter([False] * (STEPS_PER_TICK - 1) + [True]).__next__,
            lambda tick: lobby.clock.callLater(0, tick),
        )

    def require_storage(self) -> None:
        if self.lobby.commit.failing:
            raise Refused(Cause.STORAGE, "The hub's disk is full or failing. Try later.")

    def once_stored(self, then: Callable[[], None]) -> None:
        """Have what was just queued committed, and only then go on."""
        self.lobby.commit.written(_Waiter(then))

    def save(self, tournament: Tournament) -> None:
        self.store.save_tournament(tournament.record)
        self.lobby.commit.written()
        self.publish(TournamentChanged(tournament))

    def save_entry(self, tournament: Tournament, entry: Entry) -> None:
        tournament.put_entry(entry)
        self.store.save_entry(tournament.number, entry)
        self._entry_changed(tournament, entry)

    def delete_entry(self, tournament: Tournament, entry: Entry) -> None:
        tournament.drop_entry(entry)
        self.store.delete_entry(tournament.number, entry.id)
        self._entry_changed(tournament, entry)

    def put_proposal(self, tournament: Tournament, proposal: Proposal) -> None:
        tournament.proposals[proposal.board] = proposal
        self._proposal_changed(tournament, proposal.board)

    def drop_proposal(self, tournament: Tournament, board: Board) -> None:
        if tournament.proposals.pop(board, None) is not None:
            self._proposal_changed(tournament, board)

    def standings_changed(self, tournament: Tournament) -> None:
        """In a large field the recount is debounced, and then spread over several ticks."""
        if tournament in self._stale:
            self._stale[tournament] = True
        elif len(tournament.entries) <= SMALL_FIELD and len(tournament.boards) <= FEW_BOARDS:
            tournament.forget_standings()
            self._recounted(tournament)
        else:
            self._stale[tournament] = True
            recounts = Deferred.fromCoroutine(self._recount(tournament))
            recounts.addErrback(partial(self._log.failure, "A recount failed"))

    async def run(self, work: Steps[Product]) -> Product:
        """Over several ticks. All that is under way shares a tick's steps."""
        products = []

        def steps() -> Iterator[None]:
            products.append((yield from work))

        await self._cooperator.coiterate(steps())
        return products[0]

    def call_later(self, seconds: float, action: Callable[..., None], *args: object) -> Timer:
        """In uptime, so that nobody loses by a stall of the hub."""

        def fire() -> None:
            if not self.stopped:
                action(*args)

        return self.uptime.call_later(max(0, seconds), fire, slow=seconds > SLOW_TIMER_SECONDS)

    def count_down(
        self,
        tournament: Tournament,
        awaiting: Awaiting,
        seconds: float,
        action: Callable[[Tournament], None],
    ) -> None:
        def fire() -> None:
            self.stop_countdown(tournament)
            action(tournament)

        self.stop_countdown(tournament)
        tournament.countdown = Countdown(awaiting, self.call_later(seconds, fire))
        self.publish(TournamentChanged(tournament))

    def stop_countdown(self, tournament: Tournament) -> None:
        if tournament.countdown is not None:
            tournament.countdown.timer.cancel()
            tournament.countdown = None
            self.publish(TournamentChanged(tournament))

    def spread(
        self, items: Iterable[Item], action: Callable[[Item], None], per_step: int = 1
    ) -> None:
        """Like `run`. A failure with one item does not stop the rest."""

        def steps(todo: list[Item]) -> Iterator[None]:
            for count, item in enumerate(todo, 1):
                if self.stopped:
                    return
                with self._log.failuresHandled("A step of a tournament failed"):
                    action(item)
                if count % per_step == 0:
                    yield

        self._cooperator.cooperate(steps(list(items)))

    def announce(self, tournament: Tournament, text: str, topic: Topic = Topic.EVENT) -> None:
        """To its organiser, and to those who still take part."""
        find = self.lobby.players.by_key
        players = [find(key) for key, entry in tournament.by_key.items() if entry.takes_part]
        organiser = find(tournament.record.organiser_key)
        self.spread(
            dict.fromkeys((organiser, *players)),
            lambda player: tournament.inform(player, topic, text),
            PLAYERS_PER_STEP,
        )

    def tell_organiser(self, tournament: Tournament, text: str, topic: Topic = Topic.EVENT) -> None:
        tournament.inform(self.lobby.players.by_key(tournament.record.organiser_key), topic, text)

    def disclose(self, session: Session, tournament: Tournament, board: Board, what: str) -> None:
        text = f"{session.player.name}, a moderator, has ruled on their own board, {board.label}"
        self.once_stored(partial(self.announce, tournament, f"{text}: {what}."))

    def check_order(
        self, session: Session, tournament: Tournament, even_if_over: bool = False
    ) -> None:
        tournament.require_director(session)
        if not even_if_over:
            tournament.require_unfinished()
        self.require_storage()

    def log_order(self, session: Session, tournament: Tournament, action: str) -> None:
        actor, number = session.player.name, tournament.number
        self._log.info("In tournament {n}, {actor} {action}", n=number, actor=actor, action=action)

    def _proposal_changed(self, tournament: Tournament, board: Board) -> None:
        for entry in board.entries:
            self.publish(EntryChanged(tournament, entry))

    def _entry_changed(self, tournament: Tournament, entry: Entry) -> None:
        self.lobby.commit.written()
        self.publish(EntryChanged(tournament, entry))
        self.standings_changed(tournament)

    async def _recount(self, tournament: Tournament) -> None:
        await deferLater(self.lobby.clock, len(tournament.entries) * STANDINGS_SECONDS_PER_ENTRY)
        self._stale[tournament] = False
        try:
            await self.run(tournament.recount())
        finally:
            again = self._stale.pop(tournament)
        if again:
            self.standings_changed(tournament)
        if not self.stopped:
            self._recounted(tournament)

    def _recounted(self, tournament: Tournament) -> None:
        self.publish(StandingsChanged(tournament))
        for callback in () if tournament in self._stale else self.on_recounted:
            callback(tournament)
