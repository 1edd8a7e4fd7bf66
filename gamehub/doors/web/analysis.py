"""Trying other moves in a finished game. The page knows no rules, so it asks after each."""

from collections.abc import Generator, Sequence
from weakref import WeakKeyDictionary

from gamehub.doors.web.protocol import messages
from gamehub.doors.web.protocol.requests import Line
from gamehub.doors.web.views.move_entry import choices
from gamehub.doors.web.views.scoresheet import Scoresheet
from gamehub.games.interface import IChance, IGame, IHidden, IllegalMove
from gamehub.lobby import Cause, GameRecord, Lobby, Refused, Session


def can_analyse(game: IGame, record: GameRecord) -> bool:
    position = game.start(len(record.seats), record.options)
    return not (IHidden.providedBy(position) or IChance.providedBy(position))


class Cursor:
    """A position, and the moves that led to it. It can only go forwards."""

    def __init__(self, game: IGame, record: GameRecord) -> None:
        self.record = record
        self.position = game.start(len(record.seats), record.options)
        self.moves: list[str] = []
        self.sheet = Scoresheet(self.position)

    def leads_to(self, record: GameRecord, moves: Sequence[str]) -> bool:
        return record.id == self.record.id and moves[: len(self.moves)] == self.moves

    def advance(self, moves: Sequence[str]) -> Generator[None, None, bool]:
        """Returns whether they were all legal."""
        for move in moves:
            if self.position.outcome is not None:
                return False
            try:
                self.moves.append(self.position.check(move))
            except IllegalMove:
                return False
            yield from self.sheet.follow(self.moves)
        return True


class Analysis:
    """Each session keeps its last position, so that a move further on costs one move."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._cursors: WeakKeyDictionary[Session, Cursor] = WeakKeyDictionary()

    async def analyse(self, session: Session, line: Line) -> messages.Continuations:
        cursor = await self._reach(session, line)
        position = cursor.position
        return messages.Continuations(
            cursor.sheet.last_step(cursor.moves) if cursor.moves else None,
            position.turn if position.outcome is None else None,
            choices(position),
            position.outcome,
        )

    async def opinion(self, session: Session, line: Line) -> messages.Advice:
        lobby, cursor = self._lobby, await self._reach(session, line)
        position = cursor.position
        matches = [table.match for table in lobby.tables.of(session.player) if table.match]
        move = await lobby.opinions.ask(session, matches, cursor.record, cursor.moves, position)
        return messages.Advice(move, position.describe(move), position.path(move))

    async def _reach(self, session: Session, line: Line) -> Cursor:
        archive = self._lobby.archive
        finished = archive.game(session.player, line.id)
        record, game = finished.record, archive.rules_of(finished)
        if game is None or not can_analyse(game, record):
            raise Refused(Cause.NOT_ALLOWED, "Other moves cannot be tried in this game.")
        if line.ply > len(finished.moves):
            raise Refused(Cause.BAD_REQUEST, "The game was not that long.")
        moves = [*finished.moves[: line.ply], *line.moves]
        cursor = self._cursors.pop(session, None)
        if cursor is None or not cursor.leads_to(record, moves):
            cursor = Cursor(game, record)
        rest = moves[len(cursor.moves) :]
        if not await archive.replays.request(session.origin, rest, cursor.advance(rest)):
            raise Refused(Cause.ILLEGAL_MOVE, "That move is not legal there.")
        self._cursors[session] = cursor
        return cursor
