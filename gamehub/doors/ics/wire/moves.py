"""Moves as they are typed: by coordinates, or in algebraic notation."""

import re

import chess

from gamehub.games.chess import ChessPosition
from gamehub.lobby import Cause, Refused

_PROMOTION = r"(?:=?(?P<promotion>[qrbn]))?"
_COORDINATES = rf"(?P<origin>[a-h][1-8])[-x ]?(?P<target>[a-h][1-8]){_PROMOTION}"
_ALGEBRAIC = r"(?P<algebraic>[kqrbnp]?[a-h]?[1-8]?[-x]?[a-h][1-8])(?:=?(?P<piece>[qrbn]))?"
_CASTLING = r"[o0]-?[o0](?P<long>-?[o0])?"
MOVE = re.compile(rf"(?:{_COORDINATES}|{_ALGEBRAIC}|{_CASTLING})[+#]?", re.IGNORECASE | re.ASCII)


def to_uci(typed: re.Match[str], position: ChessPosition, default_promotion: str) -> str:
    """Takes a match of `MOVE`. Two squares are left for the game to judge, as it can say why."""
    promotion = (typed["promotion"] or typed["piece"] or "").lower()
    if typed["origin"]:
        squares = (typed["origin"] + typed["target"]).lower()
        if typed[0].startswith("B"):  # "B4h3" is also how to tell two bishops on one file apart.
            labels = {position.describe(move).rstrip("+#"): move for move in position.legal_moves()}
            squares = labels.get(typed[0].rstrip("+#"), squares)
    elif typed["algebraic"]:
        squares = _find(typed["algebraic"], position.referee)
    else:
        rank = "18"[position.turn]
        squares = f"e{rank}{'c' if typed['long'] else 'g'}{rank}"
        if position.referee.piece_type_at(chess.parse_square(squares[:2])) != chess.KING:
            raise Refused(Cause.ILLEGAL_MOVE, "Your king has moved, so it cannot castle.")
    return squares + (promotion or (default_promotion if position.promotes(squares) else ""))


def _find(text: str, board: chess.Board) -> str:
    """Case is ignored, but for a capital B. A small one is a pawn's file if it can be."""
    rest = text[1:].lower()
    readings = [text.lower()] if text[0].lower() in "abcdefgh" else []
    if text[0].lower() == "p":
        readings = [rest]
    elif text[0].lower() in "kqrbn":
        readings.insert(0 if text[0] == "B" else 1, text[0].upper() + rest)
    for reading in readings:
        promotes = reading[0].islower() and reading[-1] in "18"
        try:
            return board.parse_san(reading + "=Q" * promotes).uci()[:4]
        except chess.AmbiguousMoveError:
            raise Refused(Cause.ILLEGAL_MOVE, "More than one piece can go there.") from None
        except ValueError:
            continue
    raise Refused(Cause.ILLEGAL_MOVE, "No such piece of yours can go there.")
