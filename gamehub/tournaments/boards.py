"""A board's life: its table opens, its players come or do not, and it gets an outcome.

An outcome is stored in the transaction that ends its game, and is shown only afterwards.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import inf

from twisted.logger import Logger

from gamehub.lobby import (
    Bot,
    FinishedGame,
    Player,
    Reason,
    Refused,
    Reserved,
    Table,
    Topic,
    Verdict,
)
from gamehub.tournaments.context import TournamentContext
from gamehub.tournaments.notices import BoardChanged, Paired
from gamehub.tournaments.pairing import Outcome, forfeit
from gamehub.tournaments.records import BoardRecord, ByeRecord, Entry, Status
from gamehub.tournaments.tournament import Board, Tournament
from gamehub.tournaments.wording import describe_board, describe_ruling, describe_seconds

_BY_WINNERS: dict[tuple[int, ...], Outcome] = {(0,): Outcome.WHITE_WINS, (1,): Outcome.BLACK_WINS}


class Boards:
    _log = Logger()

    def __init__(self, context: TournamentContext) -> None:
        self._context = context
        self._lobby = context.lobby
        self._by_tag: dict[str, tuple[Tournament, Board]] = {}
        """Those that have no outcome yet."""
        self.on_outcome: list[Callable[[Tournament, Board], None]] = []
        self._lobby.arranging.subscribe(self)

    def add(
        self,
        tournament: Tournament,
        records: Sequence[BoardRecord],
        byes: Sequence[ByeRecord],
        then: Callable[[], None],
    ) -> None:
        """Store new pairings in one transaction. Only then do they exist, and is `then` called."""
        context, store = self._context, self._context.store
        for record in records:
            store.save_board(tournament.number, record)
        for bye in byes:
            store.save_bye(tournament.number, bye)
        tournament.record.updated = context.wall_time()
        store.save_tournament(tournament.record)

        def stored() -> None:
            boards = [tournament.add_board(record) for record in records]
            for bye in byes:
                tournament.add_bye(bye)
            if not tournament.over:
                self.track(tournament, boards)
                context.publish(Paired(tournament, boards))
                context.standings_changed(tournament)
                self.seat(tournament, boards)
            then()

        context.once_stored(stored)

    def track(self, tournament: Tournament, boards: Iterable[Board]) -> None:
        for board in boards:
            if not board.decided:
                self._by_tag[_tag(tournament, board)] = tournament, board

    def adopt_restored_tables(self) -> None:
        """A game whose board was ruled on just before a crash comes back, and is let go again."""
        for table in [table for table in self._lobby.tables if table.arranged]:
            found = self._by_tag.get(table.arranged)
            if found is not None and not found[1].record.offline:
                found[1].table = table
                self.wait_for_players(*found)
            else:
                self._lobby.arranging.close(table)

    def seat(self, tournament: Tournament, boards: Iterable[Board]) -> None:
        self._context.spread(boards, partial(self._open, tournament))

    def wait_for_players(self, tournament: Tournament, board: Board) -> None:
        """From now, to sit down and make a first move. A paused tournament waits for ever."""
        _stop_waiting(board)
        wait = self._set_due(tournament, board)
        if board.table is None or board.decided:
            return
        if board.table.match is not None:
            board.table.match.allow_until(board.due)
        elif wait < inf:
            board.deadline = self._context.call_later(wait, self._time_up, tournament, board)

    def decide(self, tournament: Tournament, board: Board, outcome: Outcome, by: str = "") -> None:
        """Give it an outcome, or another one. Any game there no longer counts for it."""
        self._record(tournament, board, outcome, by)
        self._close_table(board)

    def take_offline(self, tournament: Tournament, board: Board) -> None:
        self._context.drop_proposal(tournament, board)  # The moves that would end it go unseen.
        self._save(tournament, board, replace(board.record, offline=True))
        self._close_table(board)
        text = f"Board {board.label} awaits a result from the organiser."
        for entry in board.entries:
            tournament.inform(tournament.players.get(entry), Topic.EVENT, text)
        command = f"/tournament result {tournament.number} {board.label} RESULT"
        self._context.tell_organiser(tournament, f"Board {board.label} awaits: {command}")

    def forfeit(self, tournament: Tournament, board: Board, loser: Entry) -> None:
        by_white = loser is board.white
        outcome = Outcome.BLACK_WINS_BY_FORFEIT if by_white else Outcome.WHITE_WINS_BY_FORFEIT
        self.decide(tournament, board, outcome)

    def abandon(self, tournament: Tournament, board: Board) -> None:
        self._by_tag.pop(_tag(tournament, board), None)
        self._close_table(board)

    def game_started(self, table: Table) -> None:
        if (found := self._by_tag.get(table.arranged)) is not None:
            tournament, board = found
            _stop_waiting(board)
            assert table.match is not None
            table.match.allow_until(board.due)
            self._save(tournament, board, replace(board.record, started=True))

    def game_ending(self, table: Table, game: FinishedGame) -> None:
        if (found := self._by_tag.get(table.arranged)) is None or found[1].record.offline:
            return
        (tournament, board), result = found, game.result
        assert table.match is not None
        begun = table.match.begun
        board.record = replace(board.record, game=game.record.id if begun else None)
        board.table = None
        if result.verdict is Verdict.UNFINISHED:
            present = table.present()
            missing = [p is not None and p not in present for p in table.match.players]
            self._no_show(tournament, board, missing, missing)
        elif not result.decided:
            self._without_result(tournament, board)
        elif not begun:
            missing = [seat == result.at_fault for seat in range(2)]
            resigned = result.reason == Reason.RESIGNATION
            self._no_show(tournament, board, missing, [False, False] if resigned else missing)
        else:
            self._record(tournament, board, _BY_WINNERS.get(result.winners, Outcome.DRAW))

    def table_closed(self, table: Table) -> None:
        """By the operator, or because the game has a fault."""
        if (found := self._by_tag.get(table.arranged)) is not None and found[1].table is table:
            found[1].table = None
            self._without_result(*found)

    def _open(self, tournament: Tournament, board: Board) -> None:
        record = board.record
        if board.decided or tournament.over or record.offline or board.table is not None:
            return
        white, black = board.entries
        if record.started:  # Its game did not come back after a restart.
            self._without_result(tournament, board)
        elif outcome := forfeit(white_absent=not white.active, black_absent=not black.active):
            self.decide(tournament, board, outcome)  # They left while it was being paired.
        else:
            try:
                self._open_table(tournament, board)
            except Refused as refusal:
                tag = _tag(tournament, board)
                self._log.warn("There is no table for {tag}: {why}", tag=tag, why=refusal.message)
                self._without_result(tournament, board)

    def _open_table(self, tournament: Tournament, board: Board) -> None:
        settings = tournament.settings
        sitters: list[Player | Bot] = [
            tournament.players[entry] if entry.bot is None else Bot(entry.bot, entry.name)
            for entry in board.entries
        ]
        text = f"You are on board {board.label}: {board.white.name} v {board.black.name}. "
        text += f"You have {describe_seconds(settings.wait)} to sit down and start playing."
        for entry in board.entries:
            tournament.inform(tournament.players.get(entry), Topic.PAIRED, text)
        terms = settings.terms(self._lobby.rooms.find_game(settings.game))
        self._set_due(tournament, board)  # Its game may start as it opens.
        board.table = self._lobby.arranging.open(terms, sitters, _tag(tournament, board))
        if board.table.closed:  # The game has a fault.
            self.table_closed(board.table)
        elif board.table.match is None:
            self.wait_for_players(tournament, board)
        self._context.publish(BoardChanged(tournament, board))

    def _set_due(self, tournament: Tournament, board: Board) -> float:
        """Returns the seconds until then."""
        wait = inf if tournament.record.paused else tournament.settings.wait
        board.due = self._context.uptime.seconds() + wait
        return wait

    def _time_up(self, tournament: Tournament, board: Board) -> None:
        assert board.table is not None
        missing = [isinstance(seat, Reserved) for seat in board.table.seats]
        if not any(missing):  # A client has sat down, and is not quite ready.
            self.wait_for_players(tournament, board)
            return
        # One who is held up in another game loses this one, but is plainly still here.
        absent = [
            gone and self._lobby.arranging.busy_at(tournament.players[entry]) is None
            for entry, gone in zip(board.entries, missing, strict=True)
        ]
        self._no_show(tournament, board, missing, absent)
        self._close_table(board)

    def _no_show(
        self, tournament: Tournament, board: Board, missing: Sequence[bool], absent: Sequence[bool]
    ) -> None:
        """Both are by seat. The absent are not paired again."""
        outcome = forfeit(white_absent=missing[0], black_absent=missing[1])
        if outcome is None:
            self._without_result(tournament, board)
            return
        self._record(tournament, board, outcome)
        for entry, is_absent in zip(board.entries, absent, strict=True):
            if is_absent and entry.active:
                entry.status = Status.ABSENT
                self._context.save_entry(tournament, entry)
                self._context.once_stored(partial(remind_absentee, tournament, entry))

    def _without_result(self, tournament: Tournament, board: Board) -> None:
        """An arena does not wait for one game."""
        if tournament.arena is None:
            self.take_offline(tournament, board)
        else:
            self.decide(tournament, board, Outcome.DOUBLE_FORFEIT)

    def _record(self, tournament: Tournament, board: Board, outcome: Outcome, by: str = "") -> None:
        self._by_tag.pop(_tag(tournament, board), None)
        self._context.drop_proposal(tournament, board)
        board.record = replace(board.record, outcome=outcome)
        self._context.store.save_board(tournament.number, board.record)
        self._context.once_stored(partial(self._recorded, tournament, board, outcome, by))

    def _recorded(self, tournament: Tournament, board: Board, outcome: Outcome, by: str) -> None:
        before = board.outcome
        tournament.set_outcome(board, outcome)
        text = describe_ruling(board, before, by) if by else f"{describe_board(board)}."
        self._context.publish(BoardChanged(tournament, board))
        self._context.standings_changed(tournament)
        for entry in board.entries:
            player = self._lobby.players.by_key(entry.key)
            tournament.inform(player, Topic.SCORED, text)
        for callback in self.on_outcome:
            callback(tournament, board)

    def _save(self, tournament: Tournament, board: Board, record: BoardRecord) -> None:
        board.record = record
        self._context.store.save_board(tournament.number, record)
        self._lobby.commit.written()
        self._context.publish(BoardChanged(tournament, board))

    def _close_table(self, board: Board) -> None:
        _stop_waiting(board)
        table, board.table = board.table, None
        if table is not None:
            self._lobby.arranging.close(table)


def remind_absentee(tournament: Tournament, entry: Entry) -> None:
    if not tournament.pairs_again:
        return
    text = f"You missed your game. To be paired again: /tournament back {tournament.number}"
    tournament.inform(tournament.players.get(entry), Topic.NO_SHOW, text)


def _tag(tournament: Tournament, board: Board) -> str:
    """Stored with its game, so it must not change."""
    return f"tournament {tournament.number}, board {board.label}"


def parse_tag(tag: str) -> tuple[int, str] | None:
    """The number of a table's tournament, and the label of its board."""
    found = re.fullmatch(r"tournament (\d+), board (\S+)", tag)
    return None if found is None else (int(found[1]), found[2])


def _stop_waiting(board: Board) -> None:
    if board.deadline is not None:
        board.deadline.cancel()
        board.deadline = None
