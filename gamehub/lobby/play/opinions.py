"""The bot's opinion of a position that a player has reached from a finished game."""

from collections.abc import Iterable, Sequence

from twisted.internet.interfaces import IReactorTime

from gamehub.games.interface import IPosition, Level
from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.limits import Allowance, Limits
from gamehub.lobby.play.bots import BotTurn, IBots
from gamehub.lobby.play.clocks import by_correspondence
from gamehub.lobby.play.match import Match
from gamehub.lobby.play.records import GameRecord

LOOKAHEAD_PLIES = 10
"""So far beyond a correspondence game, an opinion still counts as help with it."""


class Opinions:
    def __init__(self, clock: IReactorTime, limits: Limits, bots: IBots) -> None:
        self._limits = limits
        self._bots = bots
        self._allowance = Allowance(clock, "You have asked the bot too often.")

    async def ask(
        self,
        session: Session,
        own_matches: Iterable[Match],
        record: GameRecord,
        moves: Sequence[str],
        position: IPosition,
    ) -> str:
        """The move that it would make. The `moves` lead to the `position`."""
        player, origin, limits = session.player, session.origin, self._limits
        if position.outcome is not None:
            raise Refused(Cause.NOT_IN_PLAY, "The game is over in this position.")
        for match in own_matches:
            if match.record.game == record.game and _against_people(match, player):
                _check_no_help(match, moves, position)
        self._allowance.take(player.key, origin, limits.opinions, limits.opinions_per_address)
        seats, legal = len(record.seats), position.legal_moves()
        turn = BotTurn(
            record.game, seats, record.options, tuple(moves), Level.HARD, legal, None, origin.site
        )
        if (move := await self._bots.advise(turn)) is None:
            raise Refused(Cause.HUB_FULL, "The bot is busy with games. Try again later.")
        return move


def _against_people(match: Match, player: Player) -> bool:
    return match.result is None and any(each not in (None, player) for each in match.players)


def _check_no_help(match: Match, moves: Sequence[str], position: IPosition) -> None:
    """Correspondence games go on for weeks, so each rules out only the positions near it."""
    if not by_correspondence(match.record.time_control):
        raise Refused(Cause.IN_PLAY, "The bot gives no opinions while you are playing this game.")
    played = len(match.moves)
    ahead = list(moves[:played]) == list(match.moves) and len(moves) <= played + LOOKAHEAD_PLIES
    if ahead or list(position.board().cells) == list(match.position.board().cells):
        raise Refused(Cause.IN_PLAY, "That position is too close to a game that you are playing.")
