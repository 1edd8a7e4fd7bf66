"""One connection from chess-tui, and what that board is known to show."""

from typing import Protocol as TypingProtocol

from twisted.internet.interfaces import IReactorTime, ITransport
from twisted.internet.protocol import Protocol, connectionDone
from twisted.python.failure import Failure

from gamehub.doors.relay import chess_tui
from gamehub.doors.relay.bare import Move, Quit, RelayReader
from gamehub.doors.relay.pacing import Pacer
from gamehub.games.chess import ChessPosition
from gamehub.games.interface import IllegalMove
from gamehub.lobby import Refused
from gamehub.net.internals import socket_of
from gamehub.net.sockets import tune

MAX_LINE_BYTES = 256


class BoardListener(TypingProtocol):
    def board_connected(self, board: "Board") -> None: ...

    def board_moved(self) -> None: ...

    def board_disconnected(self, on_purpose: bool) -> None: ...

    def board_failed(self, why: str) -> None: ...


class Board(Protocol):
    """After `end`, the listener hears no more from it."""

    transport: ITransport

    def __init__(self, clock: IReactorTime, listener: BoardListener) -> None:
        self.seat: int | None = None
        self.table: int | None = None
        self.moves: list[str] = []
        self.position = ChessPosition()
        self._clock = clock
        self._listener = listener
        self._reader = RelayReader(self.position.promotes, MAX_LINE_BYTES)
        self._ended = False

    def sit(self, seat: int) -> None:
        """chess-tui needs no ``s``, and a move that shared a read with one would be lost."""
        self.seat = seat
        self._pacer.colour(chess_tui.colour_for(seat))

    def show(self, move: str) -> None:
        self._play(move)
        self._pacer.move(chess_tui.spell(move, self.position))

    def would_drop(self, move: str) -> bool:
        return chess_tui.loses(self.moves, move)

    def as_typed(self, move: str) -> str:
        """For chess-tui's move box, which plays and sends a move for either side."""
        san = self.position.describe(move).rstrip("+#")
        return f"P{san}" if san.startswith("b") else san  # It would take the file for a bishop.

    def moves_it_would_not_send(self) -> list[str]:
        """Promotions at which chess-tui, trying a queen, finds the game over and stops."""
        found = []
        for move in self.position.legal_moves():
            if move.endswith("q"):
                (after := self.position.copy()).play(move)
                if after.outcome is not None:
                    found.append(move)
        return found

    def end(self) -> None:
        self._ended = True
        self._pacer.end()

    def connectionMade(self) -> None:
        if (sock := socket_of(self.transport)) is not None:
            tune(sock)
        self._pacer = Pacer(self._clock, self.transport.write, self.transport.loseConnection)
        self._listener.board_connected(self)

    def dataReceived(self, data: bytes) -> None:
        if self._ended:
            return
        self._reader.feed(data)
        try:
            while not self._ended and (message := self._reader.pop()) is not None:
                match message:
                    case Move(text):
                        self._moved(text)
                    case Quit():
                        self.end()
                        self._listener.board_disconnected(on_purpose=True)
        except Refused as refusal:
            self._listener.board_failed(refusal.message)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._pacer.stop()
        if not self._ended:
            self._ended = True
            self._listener.board_disconnected(on_purpose=False)

    def _moved(self, text: str) -> None:
        try:
            move = self.position.check(text)
        except IllegalMove as error:
            self._listener.board_failed(f"The board played {text}. {error}")
            return
        self._pacer.board_moved(first_of_game=False)
        self._play(move)
        self._listener.board_moved()

    def _play(self, move: str) -> None:
        self.position.play(move)
        self.moves.append(move)
