"""One game, from its first move to its result. The hub is the referee.

A move, a takeback, a dropout or a result is checked, then stored, and only then made, so that
nobody can see one that is not safe. One of them is pending at a time, and whatever might end the
game meanwhile waits behind it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random, SystemRandom

from twisted.internet.defer import CancelledError
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamehub.games.interface import (
    CHANCE,
    IChance,
    IGame,
    IllegalMove,
    IPosition,
    IRemarks,
    Level,
    Teams,
)
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Event, Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.limits import Limits
from gamehub.lobby.play import results
from gamehub.lobby.play.bot_turns import BotTurns
from gamehub.lobby.play.bots import DEFAULT_LEVEL, IBots
from gamehub.lobby.play.clocks import GameClock, by_correspondence
from gamehub.lobby.play.countdowns import Countdown, Countdowns, CountdownStopped
from gamehub.lobby.play.records import FinishedGame, GameRecord, IGameStore, LiveGame, Turn
from gamehub.lobby.play.results import Reason, Result, Verdict
from gamehub.lobby.play.state import GameState, View
from gamehub.lobby.play.uptime import Uptime
from gamehub.lobby.storage import GroupCommit


@dataclass(slots=True)
class Started(Event):
    match: Match


@dataclass(slots=True)
class Moved(Event):
    """If this ends the game, the position already has its outcome, and `Ended` follows."""

    match: Match
    seat: int
    """`CHANCE` for a deal or a roll."""
    move: str
    """As this session's player may see it."""


@dataclass(slots=True)
class TakenBack(Event):
    """The match has new views, with fewer moves."""

    match: Match


@dataclass(slots=True)
class Ended(Event):
    match: Match
    result: Result


class MatchListener:
    def taken_back(self, match: Match) -> None:
        pass

    def dropped_out(self, match: Match, seat: int, reason: Reason) -> None:
        """A bot plays on in this seat."""

    def recovered(self, match: Match) -> None:
        """It was held for the disk, and is about to go on."""

    def ending(self, match: Match, game: FinishedGame) -> None:
        """Its end is queued in the store, and nobody has been shown it."""

    def ended(self, match: Match, game: FinishedGame) -> None:
        """It has been stored, if it had `begun`."""

    def annulled(self, match: Match) -> None:
        """It is gone from the store, and nobody has been told of a result."""

    def failed(self, match: Match) -> None:
        """The game's own code has raised. The match is paused, and stays in the store."""


@dataclass(slots=True)
class MatchContext:
    """What all matches share."""

    uptime: Uptime
    wall_time: Callable[[], float]
    limits: Limits
    store: IGameStore
    commit: GroupCommit
    bots: IBots
    random: Random = field(default_factory=SystemRandom)
    listeners: list[MatchListener] = field(default_factory=list)
    on_move: list[Callable[[Match], None]] = field(default_factory=list)
    """Apart from the listeners, so that a move calls only those that want it."""
    moves_made: int = 0


class Match:
    """Doors read it, and call `play` and `signal`. What else players may ask is in `requests`.

    Keep it under 30 attributes, from which CPython gives each instance a much larger dict.
    """

    _log = Logger()

    def __init__(
        self,
        context: MatchContext,
        game: IGame,
        record: GameRecord,
        viewers: Collection[Session],
        stored: LiveGame | None = None,
    ) -> None:
        """It starts paused. `viewers` is the table's own collection, and changes with it."""
        self.context = context
        self.game = game
        self.record = record
        self.viewers = viewers
        self.players: Sequence[Player | None] = [None] * len(record.seats)
        """Those who began it, by seat; None for a bot."""
        self.bots = BotTurns(context.bots, game)
        self.result: Result | None = None
        self.paused = True
        self.stalled = False
        """Held for the disk."""
        self.stalled_at = 0.0
        self.absent: Collection[int] = ()
        self.takeback: tuple[int, set[int]] | None = None
        """The ply that is asked for, and the seats that have agreed."""
        self.asked: set[Hashable] = set()
        """What has been asked on this turn, and may not be asked again."""
        self.last_signal: Event | None = None
        self._pending: Callable[[], None] | None = None
        self._ending = False
        self._countdowns = Countdowns(context.uptime)
        self._queued: dict[Hashable, Callable[[], None]] = {}
        if stored is None:
            self._load((), (), Turn())
        else:
            self._load(stored.moves, stored.seconds_left, stored.turn)

    def view(self, seat: int | None) -> View:
        """In most games every seat has the same one."""
        return self.state.view(seat)

    @property
    def names(self) -> list[str]:
        seats = zip(self.players, self.record.seats, strict=True)
        return [seat.name if player is None else player.name for player, seat in seats]

    @property
    def countdown(self) -> Countdown | None:
        return self._countdowns.running

    @property
    def mover(self) -> Player | None:
        """The person whose move it is."""
        turn = self.turn
        return None if turn is None or turn in self.record.dropouts else self.players[turn]

    @property
    def on_the_clock(self) -> int | None:
        """The seat whose time is running."""
        return None if self.paused else self._timed_seat()

    @property
    def begun(self) -> bool:
        """Until everyone has moved, a game can be aborted, and nobody can lose it by default."""
        return not self._yet_to_move or self._truth.outcome is not None

    @property
    def start_allowance(self) -> float:
        """The seconds for which nobody can yet lose by not starting to play. It may be `inf`."""
        return 0 if self.begun else self._countdowns.start_allowance

    @property
    def halted(self) -> bool:
        """It is the hub that keeps it from going on."""
        return (self.paused or self.stalled) and not self._ending

    @property
    def sides(self) -> Teams:
        """Those that are still in the game."""
        return results.without(self.record.sides, self.record.dropouts)

    @property
    def draw_offers(self) -> Sequence[int]:
        return self.record.draw_offers

    def seat_of(self, player: Player) -> int | None:
        seat = self.players.index(player) if player in self.players else None
        return None if seat in self.record.dropouts else seat

    def bot_at(self, seat: int) -> Level | None:
        return DEFAULT_LEVEL if seat in self.record.dropouts else self.record.seats[seat].bot

    def sessions_elsewhere(self, player: Player | None) -> list[Session]:
        """Those of theirs that `tell` does not reach."""
        return [] if player is None else [s for s in player.sessions if s not in self.viewers]

    def tell(self, event: Event) -> None:
        for session in self.viewers:
            session.notify(event)

    def resume(self, stored: bool = False) -> None:
        """If it is `stored` with its clock running, that need not be written again."""
        if self._ending:
            return
        self.paused = False
        if self.clocks is not None and not stored:
            self._store_turn()
        try:
            self._go_on()
        except Exception:
            self._fail(Failure())

    def pause(self) -> None:
        """Stop the clock and the bots. Nothing is stored."""
        self.paused = True
        self._halt()

    def set_absent(self, seats: Collection[int]) -> None:
        """The wait for a first move does not begin while its player is away."""
        self.absent = seats
        if not (self.paused or self._pending):
            self._await_first_move()

    def allow_until(self, uptime: float) -> None:
        """In an arranged game, no first move is due before then. With `inf`, none is due at all."""
        self._countdowns.first_moves_due = uptime
        if self.begun or self._ending:
            return
        counting = self.countdown is not None
        self._countdowns.interrupt()
        self._countdowns.left = None
        self.set_absent(self.absent)
        if counting and self.countdown is None:
            self._store_turn()
            self.tell(CountdownStopped())

    def require_under_way(self) -> None:
        if self._ending:
            raise Refused(Cause.NOT_IN_PLAY, "The game is over.")

    def require_idle(self) -> None:
        if self._pending is not None or self._ending:
            self.require_under_way()
            if self.stalled:
                raise Refused(Cause.STORAGE, "The last move is held until the hub's disk works.")
            raise Refused(Cause.NOT_YOUR_TURN, "A move has just been made.")

    def require_turn(self, seat: int) -> None:
        if self._pending is not None or self._ending or seat != self._truth.turn:
            self.require_idle()
            raise Refused(Cause.NOT_YOUR_TURN, "It is not your turn.")

    def play(self, seat: int, move: str) -> None:
        self.require_turn(seat)
        try:
            move = self._truth.check(move)
        except IllegalMove as error:
            raise Refused(Cause.ILLEGAL_MOVE, str(error)) from None
        except Exception:
            self._fail(Failure())
            return
        if self.clocks is not None and self.clocks.flagged:
            self._flag(seat)
            raise Refused(Cause.NOT_IN_PLAY, "Your time ran out.")
        self._store_move(seat, move)

    def signal(self, seat: int, event: Event) -> None:
        """Show the table something of a door's own that the mover does, short of a move."""
        self.require_turn(seat)
        self.last_signal = event
        self.tell(event)

    def when_idle(self, action: Callable[..., None], *args: Hashable) -> None:
        """Do this now, or behind what is pending, unless the game has ended by then."""
        if self._pending is None and not self._ending:
            action(*args)
        elif not self._ending:
            self._queued[action, args] = partial(action, *args)

    def lose(self, seat: int, reason: Reason) -> None:
        self.when_idle(self._lose, seat, reason)

    def end(self, result: Result) -> None:
        self.when_idle(self._end, result)

    def annul(self) -> None:
        """Make it as though it had never started, unless it has `begun` by then."""
        self.when_idle(self._annul)

    def count_down(self, seat: int, seconds: float, reason: Reason) -> None:
        first_move = self.clocks is not None  # A clock times every other move by itself.
        name = self.names[seat]
        countdown = self._countdowns.start(name, seat, seconds, reason, self.lose, first_move)
        self._store_turn()
        self.tell(countdown)
        for session in self.sessions_elsewhere(self.players[seat]):
            session.notify(countdown)

    def take_back(self, ply: int) -> None:
        self._halt()
        self.context.store.set_turn(self.record.id, ply, Turn(0, self._running_since()))
        self._await_store(partial(self._taken_back, ply))

    def revise(self, record: GameRecord) -> None:
        self.record = record
        self.context.store.save_game(record)
        self.context.commit.written()

    def on_stored(self) -> None:
        pending, self._pending = self._pending, None
        assert pending is not None
        stalled, self.stalled = self.stalled, False
        try:
            if stalled:
                self.tell(Info(Topic.STORAGE, "The hub's disk works again."))
            pending()
            if stalled and not self._ending:
                for listener in self.context.listeners:
                    listener.recovered(self)
                self._store_turn()  # The wait is charged to nobody.
            self._go_on()
        except Exception:
            self._fail(Failure())

    def on_stalled(self) -> None:
        if not self.stalled:
            self.stalled, self.stalled_at = True, self.context.uptime.seconds()
            text = "The hub cannot write to its disk. The game is held until it can."
            self.tell(Info(Topic.STORAGE, text))

    def _load(self, moves: Sequence[str], left: Sequence[float | None], turn: Turn) -> None:
        record, seats = self.record, len(self.record.seats)
        self.state = state = GameState(self.game, seats, record.options, moves)
        self._truth: IPosition = state.truth.position
        self.position: IPosition = state.view(None).position
        """As a spectator sees it."""
        self.moves: Sequence[str] = state.view(None).moves
        self.turn = state.turn
        """The seat to move; None if the game is over, or it is chance's move."""
        self._remarks = IRemarks(self.position, None)
        self._seconds_left = list(left)
        self._yet_to_move = set(range(seats)).difference(state.movers)
        self.clocks: GameClock | None = None
        if record.time_control is not None:
            self.clocks = GameClock(self.context.uptime, record.time_control, seats)
            for seat, seconds in zip(state.movers, left, strict=True):
                if seconds is not None:
                    self.clocks.banked[seat] = seconds
            self.clocks.begin_turn(self._timed_seat(), turn.spent)
        self._countdowns.load(turn)

    def _timed_seat(self) -> int | None:
        """The seat whose time this turn costs. A first move is free, as GGZ's clients expect."""
        turn = self.turn
        free = turn in self._yet_to_move and not by_correspondence(self.record.time_control)
        return None if free or turn in self.record.dropouts else turn

    def _await_store(self, then: Callable[[], None]) -> None:
        self._pending = then
        self.context.commit.written(self)

    def _running_since(self) -> float | None:
        return None if self.paused or self.clocks is None else self.context.uptime.seconds()

    def _store_turn(self) -> None:
        if self._pending is not None:
            return
        if (turn := self._countdowns.as_turn()) is None:
            turn = Turn(0 if self.clocks is None else self.clocks.spent, self._running_since())
        self.context.store.set_turn(self.record.id, len(self._seconds_left), turn)
        self.context.commit.written()

    def _store_move(self, seat: int, move: str) -> None:
        left = None
        if self.clocks is not None and seat != CHANCE:
            self.clocks.end_turn()
            left = self.clocks.banked[seat]
        if self._countdowns.running is not None:
            self._countdowns.interrupt()
        self.context.store.add_move(self.record.id, move, left, self._running_since())
        self._await_store(partial(self._moved, seat, move, left))

    def _moved(self, seat: int, move: str, seconds_left: float | None) -> None:
        state = self.state
        self._seconds_left.append(seconds_left)
        state.play(move)
        self.turn = state.turn
        self._yet_to_move.discard(seat)
        self.context.moves_made += 1
        self._begin_turn()
        if state.hidden:
            for session in self.viewers:
                observed = state.view(self.seat_of(session.player)).moves[-1]
                session.notify(Moved(self, seat, observed))
        else:
            self.tell(Moved(self, seat, move))
        if self._remarks is not None and (remark := self._remarks.remark()):
            for session in self.viewers:
                session.inform(Topic.REMARK, remark.text_for(self.seat_of(session.player)))
        for callback in self.context.on_move:
            callback(self)

    def _taken_back(self, ply: int) -> None:
        self._load(self.state.truth.moves[:ply], self._seconds_left[:ply], Turn())
        self._begin_turn()
        for listener in self.context.listeners:
            listener.taken_back(self)
        self.tell(TakenBack(self))

    def _begin_turn(self) -> None:
        self.last_signal = self.takeback = self._countdowns.left = None
        self.asked.clear()
        if self.clocks is not None:
            self.clocks.begin_turn(self._timed_seat())

    def _go_on(self) -> None:
        """With nothing pending, do whatever is next due."""
        position = self._truth
        if position.outcome is not None and self._pending is None and not self._ending:
            self._end(results.by_the_rules(position, self.sides))
        while self._queued and self._pending is None:
            self._queued.pop(next(iter(self._queued)))()
        if self.paused or self._pending is not None:
            return
        if (turn := position.turn) == CHANCE:
            self._store_move(CHANCE, IChance(position).draw(self.context.random))
            return
        if self.clocks is not None:
            self.clocks.start(self._round_trip(turn), self._flag)
            if turn in self._yet_to_move:
                self._await_first_move()
        elif self._countdowns.left is not None and self.countdown is None:
            self.count_down(turn, self._countdowns.left, Reason.ABANDONED)
        level = self.bot_at(turn)
        if level is not None and not self.bots.thinking:
            self._ask_bot(turn, level)

    def _round_trip(self, seat: int) -> float:
        """Of their fastest link, or an idle tab on a slow one would earn them time."""
        player = self.players[seat]
        sessions = () if player is None else player.sessions
        return min([s.client.round_trip for s in sessions if s in self.viewers], default=0)

    def _await_first_move(self) -> None:
        turn = self._truth.turn
        free = turn in self._yet_to_move and self.clocks is not None and self._timed_seat() is None
        due = free and self.mover is not None and turn not in self.absent and not self.countdown
        if due and (terms := self._countdowns.for_first_move(bool(self.record.arranged))):
            self.count_down(turn, *terms)

    def _halt(self) -> None:
        self._countdowns.interrupt()
        if self.clocks is not None:
            self.clocks.stop()
        self.bots.cancel()

    def _flag(self, seat: int) -> None:
        self.lose(seat, Reason.TIME)

    def _lose(self, seat: int, reason: Reason) -> None:
        """While other sides and a person are left, the game goes on with a bot in the seat."""
        if seat in self.record.dropouts:
            return
        others = results.without(self.sides, [seat])
        if not self.begun and self.record.arranged:
            self.record = replace(self.record, rated=False)
            reason = Reason.NO_FIRST_MOVE if reason is Reason.ABANDONED else reason
            self._end(results.loss(self._truth, self.sides, seat, reason))
        elif not self.begun:
            self._end(Result(Verdict.VOID, reason, at_fault=seat))
        elif len(others) > 1 and any(self.players[each] for side in others for each in side):
            self._halt()
            self.revise(replace(self.record, dropouts=(*self.record.dropouts, seat)))
            self._await_store(partial(self._dropped_out, seat, reason))
        else:
            self._end(results.loss(self._truth, self.sides, seat, reason))

    def _dropped_out(self, seat: int, reason: Reason) -> None:
        self.takeback = None
        if seat == self._truth.turn:
            self._begin_turn()
        self._store_turn()
        for listener in self.context.listeners:
            listener.dropped_out(self, seat, reason)

    def _annul(self) -> None:
        if not self.begun:
            self._stop_for_good()
            self.context.store.discard_game(self.record.id)
            self._await_store(self._annulled)

    def _annulled(self) -> None:
        for listener in self.context.listeners:
            listener.annulled(self)

    def _stop_for_good(self) -> None:
        self._ending = True
        self._queued.clear()
        self.pause()

    def _end(self, result: Result) -> None:
        self._stop_for_good()
        self.record = record = replace(self.record, draw_offers=(), unexcused=(), token="")
        result = replace(result, scores=tuple(self._truth.scores), dropouts=record.dropouts)
        clock_times = () if self.clocks is None else self._seconds_left
        now, store = self.context.wall_time(), self.context.store
        game = FinishedGame(record, self.state.truth.moves, result, now, clock_times)
        if self.begun:
            store.finish_game(game)
        else:
            store.discard_game(record.id)
        self._await_store(partial(self._ended, game))
        for listener in self.context.listeners:
            listener.ending(self, game)

    def _ended(self, game: FinishedGame) -> None:
        self.result, self.turn = game.result, None
        self.tell(Ended(self, game.result))
        for listener in self.context.listeners:
            listener.ended(self, game)

    def _fail(self, failure: Failure) -> None:
        record = self.record
        self._log.failure("Game {id} of {game} failed", failure, id=record.id, game=record.game)
        if self.result is None:
            self.pause()
            self._store_turn()
            self._ending = True
            for listener in self.context.listeners:
                listener.failed(self)

    def _ask_bot(self, seat: int, level: Level) -> None:
        record = self.record
        left = None if self.clocks is None or seat in record.dropouts else self.clocks.left(seat)
        answer = self.bots.ask(record, self.view(seat), level, left)
        answer.addCallback(partial(self.play, seat)).addErrback(self._bot_failed)

    def _bot_failed(self, failure: Failure) -> None:
        if not isinstance(failure.value, CancelledError | Refused):
            self._fail(failure)
