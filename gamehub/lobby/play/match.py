"""One game, from its first move to its result. The hub is the referee.

A move, a takeback or a result is checked, then stored, and only then made, so that nobody can see
one that is not safe. One of them is pending at a time, and whatever might end the game meanwhile
waits its turn behind it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random, SystemRandom

from twisted.internet.defer import CancelledError, Deferred
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamehub.games.interface import CHANCE, IChance, IGame, IllegalMove, IPosition, Level
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Event, Info, Topic
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.play import results
from gamehub.lobby.play.bots import BotTurn, IBots
from gamehub.lobby.play.clocks import GameClock, by_correspondence
from gamehub.lobby.play.records import FinishedGame, GameRecord, IGameStore, LiveGame, Turn
from gamehub.lobby.play.results import UNFINISHED, Reason, Result, Verdict
from gamehub.lobby.play.state import GameState, View
from gamehub.lobby.play.uptime import LIVE_SECONDS, SLOW_SECONDS, Uptime
from gamehub.lobby.storage import GroupCommit

ABANDON_SECONDS = 600

MoveFilter = Callable[[Sequence[str], int, str], bool]
"""Takes the moves so far, the seat to move, and a legal move."""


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
class DrawOffered(Event):
    match: Match
    seat: int


@dataclass(slots=True)
class TakebackAsked(Event):
    match: Match
    seat: int


@dataclass(slots=True)
class Ended(Event):
    match: Match
    result: Result


class MatchListener:
    def moved(self, match: Match) -> None:
        pass

    def taken_back(self, match: Match) -> None:
        pass

    def ended(self, match: Match, game: FinishedGame) -> None:
        """It has been stored."""

    def failed(self, match: Match) -> None:
        """The game's own code has raised. The match is paused, and stays in the store."""


@dataclass(slots=True)
class MatchContext:
    """What all matches share."""

    uptime: Uptime
    wall_time: Callable[[], float]
    store: IGameStore
    commit: GroupCommit
    bots: IBots
    random: Random = field(default_factory=SystemRandom)
    listeners: list[MatchListener] = field(default_factory=list)
    moves_made: int = 0


class Match:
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
        self.game = game
        self.record = record
        self.players: Sequence[Player | None] = [None] * len(record.seats)
        """Those who began it, by seat; None for a bot."""
        self.result: Result | None = None
        self.paused = True
        self.draw_offers: set[int] = set()
        self.takeback: tuple[int, set[int]] | None = None
        """The ply that is asked for, and the seats that have agreed."""
        self.last_signal: Event | None = None
        self.move_filters: dict[Hashable, MoveFilter] = {}
        """A door may add one. Bots prefer the moves that pass them all."""
        self._context = context
        self._viewers = viewers
        self._pending: Callable[[], None] | None = None
        self._ending = False
        self._queued: dict[Hashable, Callable[[], None]] = {}
        self._stalled = False
        self._thinking: Deferred[str] | None = None
        self._turn_began = context.uptime.seconds()
        if stored is None:
            self._load((), (), spent=0)
        else:
            self._load(stored.moves, stored.seconds_left, stored.turn.spent)

    @property
    def position(self) -> IPosition:
        """As a spectator sees it."""
        return self._public.position

    @property
    def moves(self) -> Sequence[str]:
        """As a spectator sees them."""
        return self._public.moves

    def view(self, seat: int | None) -> View:
        """In most games every seat has the same one."""
        return self._state.view(seat)

    @property
    def names(self) -> list[str]:
        seats = zip(self.players, self.record.seats, strict=True)
        return [seat.name if player is None else player.name for player, seat in seats]

    @property
    def turn(self) -> int | None:
        """The seat to move; None if the game is over, or it is chance's move."""
        position = self._truth.position
        over = self.result is not None or position.outcome is not None
        return None if over or position.turn == CHANCE else position.turn

    @property
    def on_the_clock(self) -> int | None:
        """The seat whose time is running."""
        return None if self.paused else self._payer()

    def seat_of(self, player: Player) -> int | None:
        return self.players.index(player) if player in self.players else None

    def resume(self) -> None:
        if self._ending:
            return
        self.paused = False
        if self.clocks is not None:
            slow = self.clocks.control.correspondence
            self._context.uptime.save_every(SLOW_SECONDS if slow else LIVE_SECONDS, self)
            self._store_turn()
        try:
            self._go_on()
        except Exception:
            self._fail(Failure())

    def pause(self) -> None:
        """Stop the clock and the bots. Nothing is stored."""
        self.paused = True
        self._context.uptime.release(self)
        self._halt()

    def require_turn(self, seat: int) -> None:
        if self._pending is not None or self.result is not None:
            self._require_under_way()
            if self._stalled:
                raise Refused(Cause.STORAGE, "The last move is held until the hub's disk works.")
        if self._pending is not None or seat != self._truth.position.turn:
            raise Refused(Cause.NOT_YOUR_TURN, "It is not your turn.")

    def play(self, seat: int, move: str) -> None:
        self.require_turn(seat)
        try:
            move = self._truth.position.check(move)
        except IllegalMove as error:
            raise Refused(Cause.ILLEGAL_MOVE, str(error)) from None
        if self.clocks is not None and not self.clocks.left(seat):
            self._flag(seat)
            raise Refused(Cause.NOT_IN_PLAY, "Your time ran out.")
        self._store_move(seat, move)

    def signal(self, seat: int, event: Event) -> None:
        """Show the table something of a door's own that the mover does, short of a move."""
        self.require_turn(seat)
        self.last_signal = event
        self._tell(event)

    def offer_draw(self, seat: int) -> None:
        """The game is drawn once every seat has offered. Any move cancels the offers."""
        self._require_under_way()
        self._in_turn(self._offer_draw, seat)

    def ask_takeback(self, seat: int) -> None:
        """Ask to undo one's last move, or agree to another's asking. Bots always agree."""
        self._require_under_way()
        if self.record.rated:
            raise Refused(Cause.NOT_ALLOWED, "A move in a rated game cannot be taken back.")
        for session in self._viewers:
            if session.player in self.players and not session.capabilities.shows_takebacks:
                name = session.player.name
                raise Refused(Cause.CANNOT_FOLLOW, f"{name}'s client cannot show a takeback.")
        if self._pending is not None:
            raise Refused(Cause.NOT_YOUR_TURN, "A move has just been made.")
        ply, agreed = self.takeback = self.takeback or (self._last_ply_of(seat), set())
        if seat in agreed:
            return
        agreed.add(seat)
        if len(agreed) < sum(player is not None for player in self.players):
            self._tell(TakebackAsked(self, seat))
            return
        self._halt()
        self._context.store.set_turn(self.record.id, ply, Turn(0, self._running_since()))
        self._await_store(partial(self._taken_back, ply))

    def resign(self, seat: int) -> None:
        self._require_under_way()
        self._in_turn(self._lose, seat, Reason.RESIGNATION)

    def forfeit(self, seat: int) -> None:
        """A loss, unless it is the others who are keeping the game from going on."""
        self._in_turn(self._forfeit, seat)

    def report_illegal_move(self, seat: int) -> None:
        """The move stands on the players' own boards, so the hub can no longer referee."""
        self.end(Result(Verdict.VOID, Reason.ILLEGAL_MOVE, at_fault=seat))

    def end(self, result: Result) -> None:
        """For the lobby's own use."""
        self._in_turn(self._end, result)

    def revise(self, record: GameRecord) -> None:
        self.record = record
        self._context.store.save_game(record)
        self._context.commit.written()

    def stored(self) -> None:
        pending, self._pending = self._pending, None
        assert pending is not None
        stalled, self._stalled = self._stalled, False
        try:
            if stalled:
                self._tell(Info(Topic.STORAGE, "The hub's disk works again, and play goes on."))
            pending()
            if stalled and self.clocks is not None and self.result is None:
                self._store_turn()  # The wait is charged to nobody.
            self._go_on()
        except Exception:
            self._fail(Failure())

    def stalled(self) -> None:
        if not self._stalled:
            self._stalled = True
            text = "The hub cannot write to its disk. The game is held until it can."
            self._tell(Info(Topic.STORAGE, text))

    def _load(self, moves: Sequence[str], left: Sequence[float | None], spent: float) -> None:
        record, seats = self.record, len(self.record.seats)
        self._state = state = GameState(self.game, seats, record.options, moves)
        self._truth, self._public = state.truth, state.view(None)
        self._seconds_left = list(left)
        self._yet_to_move = set(range(seats)).difference(state.movers)
        self.clocks: GameClock | None = None
        if record.time_control is not None:
            self.clocks = GameClock(self._context.uptime, record.time_control, seats)
            for seat, seconds in zip(state.movers, left, strict=True):
                if seconds is not None:
                    self.clocks.banked[seat] = seconds
            self.clocks.begin_turn(self._payer(), spent)

    def _payer(self) -> int | None:
        """The seat whose time this turn costs. A first move is free, as GGZ's clients expect."""
        turn = self.turn
        free = turn in self._yet_to_move and not by_correspondence(self.record.time_control)
        return None if free else turn

    def _tell(self, event: Event) -> None:
        for session in self._viewers:
            session.notify(event)

    def _require_under_way(self) -> None:
        if self._ending:
            raise Refused(Cause.NOT_IN_PLAY, "The game is over.")

    def _in_turn(self, action: Callable[..., None], *args: Hashable) -> None:
        if self._pending is None and not self._ending:
            action(*args)
        elif not self._ending:
            self._queued[action, args] = partial(action, *args)

    def _await_store(self, then: Callable[[], None]) -> None:
        self._pending = then
        self._context.commit.written(self)

    def _running_since(self) -> float | None:
        return None if self.paused or self.clocks is None else self._context.uptime.seconds()

    def _store_turn(self) -> None:
        if self.clocks is not None and self._pending is None:
            turn = Turn(self.clocks.spent, self._running_since())
            self._context.store.set_turn(self.record.id, len(self._seconds_left), turn)
            self._context.commit.written()

    def _store_move(self, seat: int, move: str) -> None:
        left = None
        if self.clocks is not None and seat != CHANCE:
            self.clocks.end_turn()
            left = self.clocks.banked[seat]
        self._context.store.add_move(self.record.id, move, left, self._running_since())
        self._await_store(partial(self._moved, seat, move, left))

    def _moved(self, seat: int, move: str, seconds_left: float | None) -> None:
        state = self._state
        self._seconds_left.append(seconds_left)
        state.play(move)
        self._yet_to_move.discard(seat)
        self._context.moves_made += 1
        self._begin_turn()
        if state.hidden:
            for session in self._viewers:
                observed = state.view(self.seat_of(session.player)).moves[-1]
                session.notify(Moved(self, seat, observed))
        else:
            self._tell(Moved(self, seat, move))
        for listener in self._context.listeners:
            listener.moved(self)

    def _last_ply_of(self, seat: int) -> int:
        state = self._state
        for ply in reversed(range(state.takebacks_from, len(state.movers))):
            if state.movers[ply] == seat:
                return ply
        raise Refused(Cause.NOT_ALLOWED, "You have no move that can be taken back.")

    def _taken_back(self, ply: int) -> None:
        self._load(self._truth.moves[:ply], self._seconds_left[:ply], spent=0)
        self._begin_turn()
        for listener in self._context.listeners:
            listener.taken_back(self)
        self._tell(TakenBack(self))

    def _begin_turn(self) -> None:
        self.last_signal = self.takeback = None
        self.draw_offers.clear()
        self._turn_began = self._context.uptime.seconds()
        if self.clocks is not None:
            self.clocks.begin_turn(self._payer())

    def _go_on(self) -> None:
        """With nothing pending, do whatever is next due."""
        position = self._truth.position
        if self._pending is None and not self._ending and position.outcome is not None:
            self._end(results.by_the_rules(position.outcome))
        while self._queued and self._pending is None:
            self._queued.pop(next(iter(self._queued)))()
        if self.paused or self._pending is not None:
            return
        if position.turn == CHANCE:
            self._store_move(CHANCE, IChance(position).draw(self._context.random))
            return
        if self.clocks is not None:
            self.clocks.start(self._flag)
        if (level := self.record.seats[position.turn].bot) is not None:
            self._ask_bot(position.turn, level)

    def _halt(self) -> None:
        if self.clocks is not None:
            self.clocks.stop()
        thinking, self._thinking = self._thinking, None
        if thinking is not None:
            thinking.cancel()

    def _offer_draw(self, seat: int) -> None:
        if seat not in self.draw_offers:
            self.draw_offers.add(seat)
            if len(self.draw_offers) == len(self.record.seats):
                self._end(Result(Verdict.DRAWN, Reason.AGREEMENT))
            else:
                self._tell(DrawOffered(self, seat))

    def _flag(self, seat: int) -> None:
        self.end(results.out_of_time(self._truth.position, self.record.sides, seat))

    def _lose(self, seat: int, reason: Reason) -> None:
        self._end(results.loss(self._truth.position, self.record.sides, seat, reason))

    def _forfeit(self, seat: int) -> None:
        turn = self.turn
        idle = self._context.uptime.seconds() - self._turn_began
        if self.paused:
            self._end(UNFINISHED)
        elif self.clocks is None and seat != turn and idle >= ABANDON_SECONDS:
            self._end(Result(Verdict.VOID, Reason.ABANDONED, at_fault=turn))
        else:
            self._lose(seat, Reason.FORFEIT)

    def _end(self, result: Result) -> None:
        position = self._truth.position
        if result.decided and self._yet_to_move and position.outcome is None:
            result = Result(Verdict.VOID, result.reason, at_fault=result.at_fault)
        result = replace(result, scores=tuple(position.scores))
        self._ending = True
        self._queued.clear()
        self.pause()
        game = FinishedGame(self.record, self._truth.moves, result, self._context.wall_time())
        self._context.store.finish_game(game)
        self._await_store(partial(self._ended, game))

    def _ended(self, game: FinishedGame) -> None:
        self.result = game.result
        self._tell(Ended(self, game.result))
        for listener in self._context.listeners:
            listener.ended(self, game)

    def _fail(self, failure: Failure) -> None:
        record = self.record
        self._log.failure("Game {id} of {game} failed", failure, id=record.id, game=record.game)
        if self.result is None:
            self.pause()
            self._store_turn()
            self._ending = True
            for listener in self._context.listeners:
                listener.failed(self)

    def _ask_bot(self, seat: int, level: Level) -> None:
        view, record = self.view(seat), self.record
        legal = choices = view.position.legal_moves()
        for allows in self.move_filters.values():
            choices = [move for move in choices if allows(view.moves, seat, move)]
        left = None if self.clocks is None else self.clocks.left(seat)
        moves, seats = tuple(view.moves), len(record.seats)
        turn = BotTurn(record.game, seats, record.options, moves, level, choices or legal, left)
        self._thinking = self._context.bots.choose(turn)
        self._thinking.addCallback(partial(self.play, seat)).addErrback(self._bot_failed)

    def _bot_failed(self, failure: Failure) -> None:
        if not self._ending and not isinstance(failure.value, CancelledError):
            self._fail(failure)
