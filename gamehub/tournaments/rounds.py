"""Running a Swiss or a round robin: a round, a pause, and the next."""

from collections.abc import Callable
from functools import partial

from twisted.internet.defer import CancelledError, Deferred, execute
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamehub.lobby import Topic
from gamehub.tournaments.boards import Boards
from gamehub.tournaments.context import PLAYERS_PER_STEP, TournamentContext
from gamehub.tournaments.endings import Endings
from gamehub.tournaments.pairing import (
    Bye,
    IPairer,
    NoLegalPairing,
    Round,
    System,
    pair_round_robin,
)
from gamehub.tournaments.records import BoardRecord, ByeRecord, Stage, Status
from gamehub.tournaments.tournament import Awaiting, Countdown, Tournament
from gamehub.tournaments.wording import count_points, describe_seconds

RETRY_SECONDS = 15
ABSENTEE_SECONDS = 300
LARGE_FIELD = 200
LEAD_SECONDS = 25
"""A large field takes seconds to pair, so the work begins this long before its round is due."""


class Rounds:
    _log = Logger()

    def __init__(
        self, context: TournamentContext, pairer: IPairer, boards: Boards, endings: Endings
    ) -> None:
        self._context = context
        self._pairer = pairer
        self._boards = boards
        self._endings = endings
        self._pairing: dict[Tournament, Deferred[Round]] = {}
        """From when a round is asked for until it is stored."""
        self._early: dict[Tournament, Deferred[None]] = {}
        """Each lets through a round that was ready before it was due."""
        self.before_pairing: list[Callable[[Tournament], None]] = []

    def next_unpaired(self, tournament: Tournament) -> int:
        return len(tournament.rounds) + 1 + (tournament in self._pairing)

    def advance(self, tournament: Tournament) -> None:
        """Do whatever is next due. It is harmless to repeat."""
        record, countdown = tournament.record, tournament.countdown
        if record.stage is not Stage.RUNNING or tournament.playing or tournament in self._pairing:
            return
        if len(tournament.rounds) >= record.total_rounds:
            self._endings.finish(tournament)
        elif record.paused:
            self._context.stop_countdown(tournament)
        elif countdown is None or countdown.awaiting is Awaiting.PLAYERS:
            if record.round_due is None:
                self._begin_pause(tournament)
            left = (record.round_due or 0) - self._context.wall_time()
            self._context.count_down(tournament, Awaiting.ROUND, left, self._pair)
            if len(tournament.entries) > LARGE_FIELD:
                early = partial(self._pair_early, tournament, tournament.countdown)
                self._context.call_later(left - LEAD_SECONDS, early)

    def skip_pause(self, tournament: Tournament) -> None:
        self._context.count_down(tournament, Awaiting.ROUND, 0, self._pair)

    def interrupt(self, tournament: Tournament) -> None:
        """Drop a pairing that is being worked out, since what it was based on has changed."""
        if (gate := self._early.pop(tournament, None)) is not None:
            gate.cancel()
        elif (work := self._pairing.get(tournament)) is not None and not work.called:
            work.cancel()

    def end_early(self, tournament: Tournament) -> None:
        """The round that is being played is the last."""
        self.interrupt(tournament)
        tournament.record.total_rounds = self.next_unpaired(tournament) - 1

    def _begin_pause(self, tournament: Tournament) -> None:
        """Its end is stored, so that a restart does not put a weekly round off."""
        pause = (tournament.settings.pause or 0) if tournament.rounds else 0
        tournament.record.round_due = self._context.wall_time() + pause
        self._context.save(tournament)
        if pause:
            text = f"Round {len(tournament.rounds) + 1} starts in {describe_seconds(pause)}."
            self._context.announce(tournament, text)

    def _pair_early(self, tournament: Tournament, countdown: Countdown | None) -> None:
        if tournament.countdown is countdown:
            self._pair(tournament)

    def _hold_until_due(self, paired: Round, tournament: Tournament) -> Round | Deferred[Round]:
        if tournament.countdown is None:
            return paired
        gate = self._early[tournament] = Deferred()
        return gate.addCallback(lambda _: paired)

    def _pair(self, tournament: Tournament) -> None:
        if tournament in self._pairing:
            if (gate := self._early.pop(tournament, None)) is not None:
                gate.callback(None)
            return
        for callback in self.before_pairing:
            callback(tournament)
        swiss = tournament.settings.system is System.SWISS
        # A round robin goes on for one player, who wins by the forfeits.
        if tournament.count(Status.ACTIVE) < 2 and (swiss or tournament.count(Status.ABSENT)):
            self._cannot_pair(tournament)
            return
        table = tournament.crosstable()
        if swiss:
            work = self._pairer.pair(table, _requested_byes(tournament))
        else:
            work = execute(pair_round_robin, table)
        self._pairing[tournament] = work
        work.addCallback(self._hold_until_due, tournament)
        work.addCallbacks(partial(self._paired, tournament), partial(self._failed, tournament))
        work.addErrback(lambda failure: self._log.failure("A round could not begin", failure))

    def _paired(self, tournament: Tournament, paired: Round) -> None:
        number = len(tournament.rounds) + 1
        records = [
            BoardRecord(number, index, each.white, each.black, each.outcome)
            for index, each in enumerate(paired.pairings, 1)
        ]
        byes = [ByeRecord(number, entry, bye) for entry, bye in paired.byes.items()]
        tournament.record.round_due = None
        if paired.by_monrad:
            tournament.record.monrad_rounds += (number,)
        self._boards.add(tournament, records, byes, partial(self._stored, tournament, byes))

    def _stored(self, tournament: Tournament, byes: list[ByeRecord]) -> None:
        del self._pairing[tournament]
        context, number = self._context, len(tournament.rounds)
        context.tell_organiser(tournament, f"Round {number} is paired.")
        if number in tournament.record.monrad_rounds:
            text = f"The Dutch pairing of round {number} could not be worked out, so the Monrad "
            text += "system stood in. A FIDE checker will report that round as different."
            context.tell_organiser(tournament, text, Topic.WARNING)
        news = [
            (each.entry, f"You sit out round {number}, for {count_points(each.bye.points)}.")
            for each in byes
        ]
        news += [
            (entry.id, f"Your opponent in round {number} is absent, so you win by forfeit.")
            for board in tournament.rounds[-1].boards
            if board.decided
            for entry in board.entries
            if entry.active
        ]

        def tell(item: tuple[int, str]) -> None:
            player = tournament.players.get(tournament.entries[item[0]])
            tournament.inform(player, Topic.BYE, item[1])

        context.spread(news, tell, PLAYERS_PER_STEP)
        self.advance(tournament)

    def _failed(self, tournament: Tournament, failure: Failure) -> None:
        del self._pairing[tournament]
        if isinstance(failure.value, CancelledError):
            return
        if isinstance(failure.value, NoLegalPairing):
            self._cannot_pair(tournament)
            return
        why = failure.getErrorMessage()
        self._log.error("Tournament {n} could not be paired: {why}", n=tournament.number, why=why)
        text = "The pairing failed, and will be tried again."
        self._context.tell_organiser(tournament, text, Topic.WARNING)
        self._context.count_down(tournament, Awaiting.ROUND, RETRY_SECONDS, self._pair)

    def _cannot_pair(self, tournament: Tournament) -> None:
        give_up = partial(self._endings.finish, why="No further round can be paired.")
        if not tournament.count(Status.ABSENT):
            give_up(tournament)
            return
        self._context.count_down(tournament, Awaiting.PLAYERS, ABSENTEE_SECONDS, give_up)
        text = "Too few players are here to pair a round. It ends in "
        text += f"{describe_seconds(ABSENTEE_SECONDS)}, unless others come back."
        self._context.announce(tournament, text)


def _requested_byes(tournament: Tournament) -> dict[int, Bye]:
    """One that has turned out to be for the last round scores nothing."""
    number = len(tournament.rounds) + 1
    bye = Bye.HALF if number < tournament.record.total_rounds else Bye.ZERO
    return {e.id: bye for e in tournament.entries.values() if e.active and number in e.byes}
