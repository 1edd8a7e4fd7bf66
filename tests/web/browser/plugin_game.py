"""Games that the browser has never heard of: fill a row of three, or pass."""

from twisted.plugin import IPlugin
from zope.interface import implementer

from gamehub.games.base import Game, Position
from gamehub.games.interface import CHANCE, Board, IChance, Outcome


class Row(Position):
    def __init__(self):
        self.cells = [""] * 3

    def legal_moves(self):
        return [] if self.outcome else ["pass", *(str(n) for n in range(3) if not self.cells[n])]

    def play(self, move):
        if move != "pass":
            self.cells[int(move)] = "AB"[self.turn]
        if all(self.cells):
            self.outcome = Outcome((self.turn,), "the last cell")
        self.turn = 1 - self.turn

    def board(self):
        return Board(3, 1, self.cells)

    def path(self, move):
        return () if move == "pass" else (int(move),)


@implementer(IPlugin)
class LastCell(Game):
    key = "lastcell"
    title = "Last Cell"
    description = "Take the last cell."

    def start(self, seats, options):
        return Row()


@implementer(IChance)
class TossedRow(Row):
    """A coin is tossed before each move, to no effect."""

    turn = CHANCE
    mover = 0

    def legal_moves(self):
        return ["heads", "tails"] if self.turn == CHANCE else super().legal_moves()

    def draw(self, random):
        return random.choice(self.legal_moves())

    def play(self, move):
        if self.turn == CHANCE:
            self.turn = self.mover
        else:
            super().play(move)
            self.mover, self.turn = self.turn, CHANCE

    def path(self, move):
        return (int(move),) if move.isdigit() else ()


class CoinToss(LastCell):
    key = "toss"
    title = "Coin Toss"

    def start(self, seats, options):
        return TossedRow()


game = LastCell()
tossed = CoinToss()
