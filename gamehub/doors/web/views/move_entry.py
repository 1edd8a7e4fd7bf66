"""What the page needs in order to take moves by pointer and by keyboard, without any rules."""

from collections.abc import Sequence

from gamehub.doors.web.protocol import messages
from gamehub.games.interface import IGame, IllegalMove, IPointing, IPosition
from gamehub.lobby import Cause, Match, Refused

MAX_TYPED_CHARACTERS = 64


def pointing(game: IGame, seats: int) -> messages.Gestures:
    if seats not in game.seat_counts:
        raise Refused(Cause.BAD_REQUEST, f"{game.title} is not for that many players.")
    if (pointable := IPointing(game, None)) is None:
        return messages.Gestures([{}] * seats, ())
    reach = [pointable.reach(seats, seat) for seat in range(seats)]
    return messages.Gestures(reach, pointable.compound_moves)


def choices(position: IPosition) -> dict[str, Sequence[int]]:
    """Each legal move, with the cells to point at."""
    legal = position.legal_moves()
    return dict(zip(legal, map(position.path, legal), strict=True))


def parse_move(match: Match, seat: int, text: str) -> str:
    """The legal move that is spelt so, or that the move list would label so."""
    match.require_turn(seat)
    position = match.view(seat).position
    text = text.strip()[:MAX_TYPED_CHARACTERS]
    try:
        return position.check(text)
    except IllegalMove as error:
        found = _labelled(position, text)
        if len(found) == 1:
            return found[0]
        why = "That could be more than one move." if found else str(error)
        raise Refused(Cause.ILLEGAL_MOVE, why) from None


def _labelled(position: IPosition, text: str) -> list[str]:
    """Case counts only where it tells two moves apart, as it does "bxc3" and "Bxc3"."""
    if not (wanted := _without_punctuation(text)):
        return []
    labels = {m: _without_punctuation(position.describe(m)) for m in position.legal_moves()}
    exact = [move for move, label in labels.items() if label == wanted]
    return exact or [move for move, label in labels.items() if label.lower() == wanted.lower()]


def _without_punctuation(label: str) -> str:
    return "".join(filter(str.isalnum, label))
