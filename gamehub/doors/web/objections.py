"""Why a move that was pointed at is not allowed. The page asks only when it has no such choice."""

from collections.abc import Sequence

from gamehub.games.interface import IObjections
from gamehub.lobby import Allowance, Cause, Lobby, Refused, Session


class Objections:
    """They have an allowance of their own, so that stray clicks cost no command or query."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._allowance = Allowance(lobby.clock, "Too many requests.")

    def answer(self, session: Session, path: Sequence[int]) -> str | None:
        limits = self._lobby.limits
        rates = limits.commands, limits.commands_per_address
        self._allowance.take(session.player.key, session.origin, *rates)
        match, seat = self._lobby.tables.require_match(session)
        match.require_turn(seat)
        position = match.view(seat).position
        if max(path) >= len(position.board().cells):
            raise Refused(Cause.BAD_REQUEST, "That cell is off the board.")
        objections = IObjections(position, None)
        return None if objections is None else objections.objection_at(path)
