"""Why a move is not allowed. None of this runs for a legal one."""

import chess

HOW_IT_MOVES = {
    chess.PAWN: "A pawn steps forward, by two only from its start, and captures diagonally.",
    chess.KNIGHT: "A knight moves two squares along a row or column, and one to the side.",
    chess.BISHOP: "A bishop moves along a diagonal.",
    chess.ROOK: "A rook moves along a row or column.",
    chess.QUEEN: "A queen moves along a row, column or diagonal.",
    chess.KING: "A king moves one square in any direction.",
}


def objection_to_piece(board: chess.Board, origin: chess.Square) -> str | None:
    """Why the player to move has no move from this square; None if they have."""
    if board.color_at(origin) != board.turn:
        return _not_own(board, origin)
    mask = chess.BB_SQUARES[origin]
    if any(board.generate_legal_moves(mask)):
        return None
    piece, blocked = _name(board, origin), not any(board.generate_pseudo_legal_moves(mask))
    if origin == board.king(board.turn):
        return "Your king is blocked." if blocked else "Your king has no safe square to go to."
    if board.is_check():
        return f"{_in_check(board)}, and your {piece} cannot stop that."
    if (pin := _pin(board, origin)) is not None:
        return pin
    if blocked:
        return f"Your {piece} is blocked."
    return f"Moving your {piece} would leave your king in check."


def objection_to_move(board: chess.Board, move: chess.Move) -> str:
    """The move is not legal."""
    origin, target = move.from_square, move.to_square
    if board.color_at(origin) != board.turn:
        return _not_own(board, origin)
    plain = chess.Move(origin, target)
    if move.promotion and board.is_legal(plain):
        return "Only a pawn that reaches the last row is promoted."
    if (rook := _castling_rook(board, plain)) is not None:
        return _to_castling(board, origin, rook)
    queening = chess.Move(origin, target, chess.QUEEN)
    if board.is_legal(queening):
        return "Add the letter of the piece to promote to: q, r, b or n."
    if board.is_pseudo_legal(plain) or board.is_pseudo_legal(queening):
        return _to_exposing(board, plain)
    return _to_route(board, origin, target)


def _not_own(board: chess.Board, square: chess.Square) -> str:
    side = chess.COLOR_NAMES[board.turn].title()
    if board.piece_at(square) is None:
        return f"You have no piece on {chess.square_name(square)}."
    return f"You play {side}, and have no piece on {chess.square_name(square)}."


def _to_route(board: chess.Board, origin: chess.Square, target: chess.Square) -> str:
    piece = board.piece_at(origin)
    assert piece is not None
    alone = chess.Board.empty()
    alone.set_piece_at(origin, piece)
    alone.turn = board.turn
    is_pawn = piece.piece_type == chess.PAWN
    attacks = target in alone.attacks(origin)
    advances = is_pawn and any(move.to_square == target for move in alone.pseudo_legal_moves)
    if not (attacks or advances):
        return f"Your {_name(board, origin)} cannot move there. {HOW_IT_MOVES[piece.piece_type]}"
    if in_the_way := chess.SquareSet(chess.between(origin, target) & board.occupied):
        nearest = min(in_the_way, key=lambda square: chess.square_distance(origin, square))
        return f"The way is blocked by the {_piece_on(board, nearest)}."
    if board.color_at(target) == board.turn:
        return f"Your own {_name(board, target)} is on {chess.square_name(target)}."
    if advances:
        return f"Your pawn is blocked by the {_piece_on(board, target)}. Pawns capture diagonally."
    return "A pawn moves diagonally only to capture."


def _to_exposing(board: chess.Board, move: chess.Move) -> str:
    after = board.copy(stack=False)
    after.push(move)
    king = after.king(board.turn)
    assert king is not None
    attackers = after.attackers(after.turn, king)
    if king == move.to_square:
        return f"Your king would be in check there, from the {_pieces_on(after, attackers)}."
    if attackers & board.checkers():
        return f"{_in_check(board)}, and that move does not stop it."
    return (
        _pin(board, move.from_square)
        or f"That would leave your king in check, from the {_pieces_on(after, attackers)}."
    )


def _castling_rook(board: chess.Board, move: chess.Move) -> chess.Square | None:
    """The corner that a king's move would castle with, if it looks like castling."""
    rank = 0 if board.turn == chess.WHITE else 7
    home = chess.square(4, rank)
    if not move.from_square == home == board.king(board.turn):
        return None
    corner = {-4: -4, -2: -4, 2: 3, 3: 3}.get(move.to_square - home)
    return None if corner is None else home + corner


def _to_castling(board: chess.Board, king: chess.Square, rook: chess.Square) -> str:
    if not board.clean_castling_rights() & chess.BB_SQUARES[rook]:
        return "You cannot castle on that side: the king or that rook has moved, or it is gone."
    if in_the_way := chess.SquareSet(chess.between(king, rook) & board.occupied):
        return f"Castling is blocked by the {_pieces_on(board, in_the_way)}."
    if board.is_check():
        return f"{_in_check(board)}, so you cannot castle."
    step = 1 if rook > king else -1
    if attackers := board.attackers(not board.turn, king + step):
        return f"You cannot castle through check, from the {_pieces_on(board, attackers)}."
    attackers = board.attackers(not board.turn, king + 2 * step)
    return f"You cannot castle into check, from the {_pieces_on(board, attackers)}."


def _pin(board: chess.Board, square: chess.Square) -> str | None:
    king = board.king(board.turn)
    if king is None or not board.is_pinned(board.turn, square):
        return None
    without = board.copy(stack=False)
    without.remove_piece_at(square)
    pinner = _pieces_on(board, without.checkers() - board.checkers())
    return f"Your {_name(board, square)} is pinned by the {pinner}: your king would be in check."


def _in_check(board: chess.Board) -> str:
    return f"Your king is in check from the {_pieces_on(board, board.checkers())}"


def _name(board: chess.Board, square: chess.Square) -> str:
    kind = board.piece_type_at(square)
    assert kind is not None
    return chess.piece_name(kind)


def _piece_on(board: chess.Board, square: chess.Square) -> str:
    return f"{_name(board, square)} on {chess.square_name(square)}"


def _pieces_on(board: chess.Board, squares: chess.SquareSet) -> str:
    return " and the ".join(_piece_on(board, square) for square in squares)
