"""GGZ's ConnectX."""

from gamehub.games.connectx import ConnectX
from gamehub.lobby import Match, Refused, Table
from gamehub.streams.ggz.base import GgzStreamType, unknown_opcode
from gamehub.streams.ggz.fields import Fields, pack_bytes, pack_integers
from gamehub.streams.ggz.prompted import NOBODY, Op, PromptedStream, Request, Status

# The ranges start with the width, and everything else with the height.
SHAPE = ("height", "width", "line")
RANGES = ("width", "height", "line")
CELLS = {"": 1, "R": 3, "Y": 2}


class ConnectXStream(PromptedStream):
    _knows_options = False

    def read(self, fields: Fields) -> None:
        match fields.integer():
            case Request.MOVE:
                self._play(fields.integer())
            case Request.SYNC:
                self.show_board(self._table().match)
            case Request.OPTIONS:
                self._choose({name: fields.byte() for name in SHAPE})
            case Request.NEWGAME:
                self._offer_rematch()
            case _:
                unknown_opcode()

    def move_at(self, place: int) -> str | None:
        width = self._table().terms.options["width"]
        return str(place + 1) if 0 <= place < width else None

    def place_of(self, move: str) -> int:
        return int(move) - 1

    def show_setup(self, table: Table) -> None:
        if table.needs_setup:
            options = {option.name: option for option in table.game.options}
            bounds = (n for name in RANGES for n in (options[name].lowest, options[name].highest))
            self.write(Op.REQ_OPTIONS, pack_bytes(*bounds))
        elif not self._knows_options:
            self.write(Op.OPTIONS, pack_bytes(*(table.terms.options[name] for name in SHAPE)))

    def catch_up(self, match: Match) -> None:
        # GGZBoard and gnect cannot read SYNC, so it goes only to a program that asks for it.
        self.replay(match.moves)

    def show_other_move(self, seat: int, place: int) -> None:
        if seat == self._seat:  # Programs take a MOVE to be the opponent's, and draw any status.
            self.show_status(Status.ACCEPTED, place)
        else:
            self.write(Op.MOVE, pack_integers(place))

    def show_status(self, status: Status, place: int) -> None:
        self.write(Op.RSP_MOVE, pack_bytes(status) + pack_integers(place))

    def show_board(self, match: Match | None) -> None:
        table = self._table()
        position = table.game.start(2, table.terms.options) if match is None else match.position
        board = position.board()
        columns = (board.cells[x :: board.width] for x in range(board.width))
        cells = (CELLS[cell] for column in columns for cell in column)
        shape = (table.terms.options[name] for name in SHAPE)
        self.write(Op.SYNC, pack_bytes(*shape, position.turn if match else NOBODY, *cells))

    def _choose(self, options: dict[str, int]) -> None:
        # The program that chose them does not expect them back.
        self._knows_options = True
        try:
            self._lobby.hosting.configure(self._session, options=options)
        except Refused as refusal:
            self._knows_options = False
            self._ask_again(refusal)


def connectx_stream() -> GgzStreamType:
    return GgzStreamType(
        ConnectXStream, ConnectX.key, "ConnectX", "2", frozenset({6, 10}), asks_setup=True
    )
