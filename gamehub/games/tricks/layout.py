"""A card table as a `Board`, for a page that knows no rules.

The board is 13 cells wide and 9 high. Seats are the hub's own numbers, and play goes up them,
which is clockwise. A card is its name, such as "qs" or "th", or "??" if it is face down. A number
is in decimal. A cell is empty when it has nothing to say, or the game has no such thing.

    rows 0-3   Each seat's hand, sorted, from the left and with no gaps
    rows 4-7   What lies before each seat: see `SeatColumn`
    row 8      The table: see `TableColumn`

    Move       `path`                                           `describe`
    a deal     empty                                            "Hand 3"
    a card     its cell in the hand; if face down, the last     "Q♠", "10♥"
    a pass     three such cells, lowest first                   "passes 2♣ Q♠ A♥", "passes 3 cards"
    a bid      empty: offer the legal moves as buttons          "bids 4", "bids nil"

A player may pick the cards of a pass in any order: find the move whose path is that set.
`highlights` is the card that is winning the trick, or between tricks the one that took the last.

The rules never pause. A trick's fourth card moves all four to `LAST_TRICK` at once, and a hand's
last card is followed at once by the next deal. Between those two moves the phase is "deal", and
the board shows the finished hand with its score. A page should linger at both points.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum, StrEnum

from gamehub.games.interface import Board

SEATS = 4
HAND_SIZE = 13


class Phase(StrEnum):
    DEAL = "deal"
    PASS = "pass"
    BID = "bid"
    PLAY = "play"
    OVER = "over"


class SeatColumn(IntEnum):
    TRICK = 0
    """The seat's card in the trick under way."""
    LAST_TRICK = 1
    TRICKS = 2
    """How many it has taken in this hand."""
    TOTAL = 3
    """Its score as players write it: in Hearts, the lower the better. Partners have the same."""
    LAST_HAND = 4
    """What the last finished hand added to that."""
    POINTS = 5
    """Hearts: the penalty points that it has taken in this hand."""
    BID = 6
    """Spades: "nil", or a number."""
    BAGS = 7
    """Spades: those of its side."""
    PASSED = 8
    """Hearts, three cells: the cards that it is passing. Once all have passed, those that it was
    given, which are also in its hand, until the first trick is over."""


class TableColumn(IntEnum):
    PHASE = 0
    """A `Phase`."""
    HAND = 1
    """Its number, from 1."""
    DEALER = 2
    LEADER = 3
    """The seat that leads the trick under way, and so took the last one."""
    LAST_LEADER = 4
    """The seat that led the last trick."""
    TARGET = 5
    BROKEN = 6
    """Once hearts, or in Spades spades, may be led: "h" or "s"."""
    DIRECTION = 7
    """Hearts: this hand's pass goes "left" (to the next seat), "right" or "across"."""


Facts = Mapping[int, object]
"""By column. None leaves a cell empty."""


def hand_cell(seat: int, place: int) -> int:
    return seat * HAND_SIZE + place


def seat_cell(seat: int, column: int) -> int:
    return hand_cell(SEATS + seat, column)


def lay_out(hands: Sequence[Sequence[str]], seats: Sequence[Facts], table: Facts) -> Board:
    rows = [*(dict(enumerate(hand)) for hand in hands), *seats, table]
    cells = [""] * (HAND_SIZE * len(rows))
    for row, facts in enumerate(rows):
        for column, fact in facts.items():
            if fact is not None:
                cells[row * HAND_SIZE + column] = str(fact)
    return Board(HAND_SIZE, len(rows), cells)
