"""Keeps a board and a hub's game in sync.

Each side has a list of moves, and whichever is behind is sent what it lacks. That one rule covers
ordinary play, a first move made while waiting, a hub restart, a move made from another client and
a fresh board in an old game, and it cannot deliver a move twice.
"""

from collections.abc import Callable

from gamehub.client.bridge.board import Board
from gamehub.client.bridge.game import Game
from gamehub.doors.relay.bare import COLOURS
from gamehub.doors.relay.named import MOVE

SIDES = ("White", "Black")
JOIN_AGAIN = "In chess-tui, press b and Join again."


class Bridge:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._send: Callable[[str], None] | None = None
        self._board: Board | None = None
        self._game: Game | None = None
        self._game_before_loss: Game | None = None
        self._unanswered_pings = 0
        self._table_to_leave: int | None = None
        self._table_to_return_to: int | None = None
        self._must_seek = False
        self._seeking = False
        self._command_pending = False
        self._advice = ""

    def hub_connected(self, send: Callable[[str], None]) -> None:
        """Call once the requests that say who the player is have been sent."""
        self._send = send
        # The hub brings a player back to a live game by itself.
        if (lost := self._game_before_loss) and lost.correspondence and lost.seat is not None:
            self._table_to_return_to = lost.table
        self._request()

    def hub_disconnected(self) -> None:
        self._game_before_loss = self._game_before_loss or self._game
        self._must_seek |= self._seeking
        self._send = self._game = None
        self._unanswered_pings = 0
        self._seeking = self._command_pending = False

    def send_command(self, line: str) -> None:
        """It may change the table, so no move is sent until it has been answered."""
        self._command_pending = True
        self._request(line)

    def line_received(self, kind: str, rest: str) -> None:
        game = self._game
        if kind == "table":
            number, pace = rest.split()[:2]
            self._arrived(Game(int(number), correspondence=pace == "correspondence"))
        elif kind == "pong":
            self._answered()
        elif kind == "awaited":  # The board waits, without a colour, for its tournament game.
            self._seeking = False
        elif game is None:
            return
        elif kind == "arranged":
            self._arranged(game)
        elif kind.encode() in COLOURS:
            game.seat = COLOURS.index(kind.encode())
        elif kind == "s":
            self._started(game)
        elif kind == "moves":
            self._resumed(game, rest.split())
        elif kind == "played":
            game.moves.append(rest)
            game.moved_elsewhere = False
        elif kind == "ended":
            self._ended(game)
        elif MOVE.fullmatch(kind):
            self._moved(game, kind)
        self._step()

    def board_connected(self, board: Board) -> None:
        if self._board is not None:
            self._tell("A second board is turned away. Each player needs a bridge of their own.")
            board.end()
            return
        self._board, self._advice = board, ""
        self._must_seek = True
        self._tell("The board is connected.")
        self._step()

    def board_moved(self) -> None:
        self._step()

    def board_disconnected(self, on_purpose: bool) -> None:
        board, game = self._board, self._game or self._game_before_loss
        self._board = None
        if board is None or game is None or game.seat is None or not game.started:
            if game is not None and game.sought:
                self._table_to_leave = game.table
            self._tell("The board has gone.")
        elif on_purpose and self._send is not None and game.is_given_up_by(board):
            self._table_to_leave = game.table
        else:
            go = " /go leaves it for later." if game.correspondence else ""
            self._tell(
                f"The board has gone, but your game is still on. Join again, or /resign.{go}"
            )
        self._step()

    def board_failed(self, why: str) -> None:
        self._tell(f"{why} {JOIN_AGAIN}")
        if self._board is not None:
            self._board.end()
        self.board_disconnected(on_purpose=False)

    def _request(self, *lines: str) -> None:
        """Send these, and decide nothing more until the hub has answered them all."""
        if self._send is not None:
            self._unanswered_pings += 1
            for line in (*lines, "ping"):
                self._send(line)

    def _answered(self) -> None:
        self._unanswered_pings -= 1
        if self._unanswered_pings:
            return
        table, self._table_to_return_to = self._table_to_return_to, None
        if table is not None and self._game is None:
            self._request(f"/go {table}")
            return
        lost, self._game_before_loss = self._game_before_loss, None
        seeking, self._seeking, self._command_pending = self._seeking, False, False
        if self._game is not None:
            return
        if lost is not None and lost.started and lost.seat is not None:
            self._tell("Your game ended while you were away.")
            if self._board is not None and self._board.seat is not None:
                self._dismiss_board()
        elif lost is not None and lost.sought:
            self._must_seek = True
        elif lost is not None:
            self._tell("You are no longer at your table.")
        elif seeking and not self._must_seek:
            self._tell("The hub has no seat for the board.")
            self._dismiss_board()

    def _arrived(self, game: Game) -> None:
        self._game, before = game, self._game_before_loss or self._game
        if before is not None and before.table == game.table:
            game.sought, game.requested = before.sought, before.requested
            game.moved_elsewhere = before.moved_elsewhere
        else:
            game.sought = self._seeking and not game.correspondence
            game.requested = self._seeking or self._command_pending
            if game.sought and self._board is None:
                self._table_to_leave = game.table
        self._request()  # The seat, and any moves so far, are yet to come.

    def _arranged(self, game: Game) -> None:
        """The bridge keeps such a seat, whatever becomes of the board."""
        game.sought, game.requested, game.arranged = False, True, True
        if self._table_to_leave == game.table:
            self._table_to_leave = None

    def _started(self, game: Game) -> None:
        game.started = True
        if game.seat is not None:
            hint = " Join in chess-tui to play it here." if self._board is None else ""
            self._tell(f"The game is on at table {game.table}. You are {SIDES[game.seat]}.{hint}")

    def _resumed(self, game: Game, moves: list[str]) -> None:
        game.moves, lost = moves, self._game_before_loss
        same_table = lost is not None and lost.table == game.table
        # Otherwise the board would seem a move ahead, and that move would be sent again.
        if lost and same_table and self._board and len(moves) < len(lost.moves):
            self.board_failed("A move was taken back while you were away.")

    def _moved(self, game: Game, move: str) -> None:
        if game.own_turn:
            game.moved_elsewhere = True
            self._tell(f"You played {move} from another client.")
        elif game.seat is None or self._board is None:
            self._tell(f"{SIDES[len(game.moves) % 2]} plays {move}.")
        game.moves.append(move)

    def _ended(self, game: Game) -> None:
        """The game is over, or the player has gone from its table."""
        self._game = self._game_before_loss = None
        if (board := self._board) is None or board.seat is None:
            return
        if game.started and board.table == game.table:
            self._show_moves(board, game)
            self._dismiss_board()
            rematch = "" if game.arranged else " For the same opponent, /rematch first."
            self._tell(f"Another game? {JOIN_AGAIN}{rematch}")
        else:
            self._tell("The board waits for a game: /play chess, /new chess or /join TABLE.")

    def _dismiss_board(self) -> None:
        if self._board is not None:
            self._board.end()
            self._board = None

    def _step(self) -> None:
        if self._send is None or self._unanswered_pings:
            return
        board, game = self._board, self._game
        table_to_leave, self._table_to_leave = self._table_to_leave, None
        if game is not None and game.table == table_to_leave:
            self._request(f"/leave {game.table}")  # A bare "ended" could meet another table.
            return
        must_seek, self._must_seek = self._must_seek, False
        if game is None or game.seat is None:
            if board is not None and must_seek:
                self._seeking = True
                self._request(*(["seek"] if game is None else ["/go", "seek"]))
        elif board is not None:
            self._sync(board, game, game.seat, self._send)
        elif not (game.started or game.requested):
            # If it started with the bridge at the table, it would be unrated.
            self._tell(f"You have a seat at table {game.table}. To play it here: /go {game.table}")
            game.requested = True
            self._request("/go")

    def _sync(self, board: Board, game: Game, seat: int, send: Callable[[str], None]) -> None:
        if board.seat is None:
            board.sit(seat)
            if len(game.moves) > seat:
                self._tell(
                    "This game is under way, and chess-tui cannot load a position. Make your moves "
                    "again as they are named here, and the replies will follow. Or /resign."
                )
        # A first move made while waiting for anybody may follow to another such table.
        if board.table != game.table and (game.sought or not board.moves):
            board.table = game.table
        if board.seat != seat:
            self._replace_board(
                game, f"You are {SIDES[seat]} here, and a board cannot change sides."
            )
        elif board.table != game.table:
            self._replace_board(game, f"You are at table {game.table}, but the board is not.")
        elif not game.agrees_with(board):
            self.board_failed("The board no longer shows this game.")
        elif game.started:
            ply = len(game.moves)
            if len(board.moves) > ply and game.sent_ply != ply:
                game.sent_ply = ply
                send(board.moves[ply])
            self._show_moves(board, game)
            self._advise(game.advice_for(board))

    def _replace_board(self, game: Game, why: str) -> None:
        """The seat is kept for the next board."""
        game.requested = True
        self._dismiss_board()
        self._tell(f"{why} {JOIN_AGAIN}")

    def _show_moves(self, board: Board, game: Game) -> None:
        if len(board.moves) < len(game.moves) and board.position.turn != game.seat:
            move = game.moves[len(board.moves)]
            if game.agrees_with(board) and not board.would_drop(move):
                board.show(move)

    def _advise(self, advice: str) -> None:
        if advice and advice != self._advice:
            self._tell(advice)
        self._advice = advice
