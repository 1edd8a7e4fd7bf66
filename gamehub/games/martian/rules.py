"""The rules of Martian Chess. A player owns whatever stands in their zone."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from zope.interface import implementer

from gamehub.games.base import GAME_OVER, FlatPosition, objection_to
from gamehub.games.grid import parse_square, square_name
from gamehub.games.interface import Board, IllegalMove, IObjections, IRemarks, Outcome, Remark
from gamehub.games.martian.layout import EMPTY, HEIGHT, LAYOUTS, LETTERS, NAMES, QUEEN

DEADLOCK_TURNS = 27
WARNING_TURNS = 10
"""The players are told of a deadlock when it is this near."""
NOT_YOURS = "That is not your piece: you own only what stands in your zone."
HOW_IT_MOVES = (
    "There is no piece on that square.",
    "A pawn moves one square diagonally.",
    "A drone moves one or two squares along a row or column.",
    "A queen moves along a row, column or diagonal.",
)


class Ending(StrEnum):
    POINTS = "points"
    LAST_MOVE = "making the last move"
    DEADLOCK = "deadlock"


ENDINGS: Mapping[str, str] = {
    Ending.POINTS: "a zone is empty, so the top score wins",
    Ending.LAST_MOVE: "the top score is tied, and a tie goes to the player who emptied their zone",
    Ending.DEADLOCK: f"{DEADLOCK_TURNS} turns have passed with no capture, so the scores decide",
}


def can_merge(merged: int, zone: Sequence[int]) -> bool:
    """Field promotion: two pieces add up to a larger one, of a kind that the zone lacks."""
    return merged <= QUEEN and merged not in zone


def _objection_to_merge(merged: int) -> str:
    if merged > QUEEN:
        return (
            "You cannot capture your own piece. Only two pawns, or a pawn and a drone, can merge."
        )
    return (
        f"Your own pieces merge into a {NAMES[merged]} only when you have none, "
        "and there is one in your zone."
    )


@implementer(IObjections, IRemarks)
class MartianPosition(FlatPosition):
    def __init__(self, seats: int) -> None:
        self.layout = LAYOUTS[seats]
        self.cells = self.layout.opening
        self.scores = (0,) * seats
        self.turns_since_capture = 0
        self.undo: tuple[int, int] | None = None
        """The origin and target that the no-undo rule forbids on this turn."""

    @property
    def width(self) -> int:
        return self.layout.width

    def piece_at(self, cell: int) -> str:
        return LETTERS[self.cells[cell]]

    def owner(self, cell: int) -> int:
        return self.layout.owners[cell]

    def zone(self, seat: int) -> Sequence[int]:
        """The points standing on each of this seat's squares."""
        contents: Sequence[int] = self.layout.zone_contents[seat](self.cells)
        return contents

    def move_between(self, origin: int, target: int) -> str:
        """The spelling of a move, legal or not."""
        return self.layout.move_between(origin, target)

    def cells_of(self, move: str) -> tuple[int, int]:
        """The origin and target of a move that is or was legal."""
        return self.layout.ends[move]

    def legal_moves(self) -> Sequence[str]:
        if self.outcome:
            return ()
        cells, rays, zone = self.cells, self.layout.rays, self.zone(self.turn)
        moves = []
        for origin in self.layout.zones[self.turn]:
            if piece := cells[origin]:
                for ray in rays[origin][piece]:
                    for target, move, crosses in ray:
                        if occupant := cells[target]:
                            if crosses or can_merge(piece + occupant, zone):
                                moves.append(move)
                            break
                        moves.append(move)
        if self.undo and (undo := self.layout.names[self.undo]) in moves:
            moves.remove(undo)
        return moves

    def check(self, move: str) -> str:
        if self.outcome:
            raise IllegalMove(GAME_OVER)
        origin, target = self.layout.ends.get(move) or self._parse(move)
        piece = self.cells[origin]
        if piece and self.owner(origin) != self.turn:
            raise IllegalMove(NOT_YOURS)
        spelling, crosses = self._slide(origin, target)
        if (origin, target) == self.undo:
            raise IllegalMove(
                "You may not undo the move that just crossed the canal. "
                "That piece may go anywhere but straight back."
            )
        occupant = self.cells[target]
        if occupant and not crosses and not can_merge(piece + occupant, self.zone(self.turn)):
            raise IllegalMove(_objection_to_merge(piece + occupant))
        return spelling

    def objection_at(self, path: Sequence[int]) -> str | None:
        origin = path[0]
        if len(path) > 1:
            return objection_to(self, self.move_between(origin, path[1]))
        if not (piece := self.cells[origin]):
            return HOW_IT_MOVES[EMPTY]
        if self.owner(origin) != self.turn:
            return NOT_YOURS
        if any(self.cells_of(move)[0] == origin for move in self.legal_moves()):
            return None
        return f"That {NAMES[piece]} is blocked. {HOW_IT_MOVES[piece]} Pieces cannot jump."

    def remark(self) -> Remark | None:
        left = DEADLOCK_TURNS - self.turns_since_capture
        if left > WARNING_TURNS or self.outcome:
            return None
        turns = "1 turn" if left == 1 else f"{left} turns"
        text = f"Deadlock in {turns}: unless someone captures, the scores decide the game."
        return Remark("deadlock", text)

    def play(self, move: str) -> None:
        mover, layout = self.turn, self.layout
        origin, target = layout.ends[move]
        crosses = layout.owners[target] != mover
        cells = bytearray(self.cells)
        piece, occupant = cells[origin], cells[target]
        cells[origin] = EMPTY
        cells[target] = piece if crosses else piece + occupant
        self.cells = bytes(cells)

        seats = len(self.scores)
        self.turn = (mover + 1) % seats
        self.undo = (target, origin) if crosses and seats == 2 else None
        if crosses and occupant:
            scores = list(self.scores)
            scores[mover] += occupant
            self.scores = tuple(scores)
            self.turns_since_capture = 0
        else:
            self.turns_since_capture += 1

        if crosses and not any(self.zone(mover)):
            self.outcome = self._emptied_by(mover)
        elif self.turns_since_capture >= DEADLOCK_TURNS:
            leaders = self._leaders()
            self.outcome = Outcome(leaders if len(leaders) < seats else (), Ending.DEADLOCK)

    def board(self) -> Board:
        return Board(self.width, HEIGHT, [LETTERS[piece] for piece in self.cells])

    def path(self, move: str) -> tuple[int, ...]:
        return self.cells_of(move)

    def describe(self, move: str) -> str:
        """Such as "Pb3-c4", "Qd2xd6" for a capture, and "Pb2-c3=D" for a field promotion."""
        origin, target = self.cells_of(move)
        piece, occupant = self.cells[origin], self.cells[target]
        captures = occupant and self.owner(target) != self.turn
        promotion = f"={LETTERS[piece + occupant]}" if occupant and not captures else ""
        return f"{LETTERS[piece]}{move[:2]}{'x' if captures else '-'}{move[2:]}{promotion}"

    def can_win(self, seat: int) -> bool:
        # The piece that makes the last capture is never captured itself.
        capturable = sum(self.cells) - min(filter(None, self.cells))
        # A tie may be enough, and of three opponents any two may have dropped out.
        target = min(score for other, score in enumerate(self.scores) if other != seat)
        return self.scores[seat] + capturable >= target

    def _parse(self, move: str) -> tuple[int, int]:
        if len(move) != 4:
            raise IllegalMove("A move is two squares, such as b3c4.")
        width = self.width
        return parse_square(move[:2], width, HEIGHT), parse_square(move[2:], width, HEIGHT)

    def _slide(self, origin: int, target: int) -> tuple[str, bool]:
        """The move that takes a piece there, and whether it crosses a canal."""
        piece = self.cells[origin]
        for ray in self.layout.rays[origin][piece]:
            blocker = None
            for cell, move, crosses in ray:
                if cell == target:
                    if blocker is not None:
                        name, square = NAMES[self.cells[blocker]], square_name(blocker, self.width)
                        raise IllegalMove(
                            f"The {name} on {square} is in the way: pieces cannot jump."
                        )
                    return move, crosses
                if blocker is None and self.cells[cell]:
                    blocker = cell
        raise IllegalMove(HOW_IT_MOVES[piece])

    def _leaders(self) -> tuple[int, ...]:
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    def _emptied_by(self, mover: int) -> Outcome:
        leaders = self._leaders()
        if len(leaders) > 1 and mover in leaders:
            return Outcome((mover,), Ending.LAST_MOVE)
        return Outcome(leaders, Ending.POINTS)
