"""A finished game, in the terms that a game's exporter knows."""

from collections.abc import Generator, Mapping

from gamehub.games.interface import (
    Details,
    IDetailedExporter,
    IExporter,
    Outcome,
    Termination,
    Timing,
)
from gamehub.lobby.play.records import FinishedGame
from gamehub.lobby.play.results import Reason, Result

_TERMINATIONS: dict[str, Termination] = {
    Reason.TIME: Termination.TIME_FORFEIT,
    Reason.FORFEIT: Termination.ABANDONED,
    Reason.ABANDONED: Termination.ABANDONED,
    Reason.ILLEGAL_MOVE: Termination.RULES_INFRACTION,
    Reason.STOPPED: Termination.ADJUDICATION,
    Reason.NOT_RESUMED: Termination.UNTERMINATED,
}


def export(
    exporter: IExporter, game: FinishedGame, site: str, ratings: Mapping[int, int], summary: str
) -> Generator[None, None, str]:
    """The ratings are by account."""
    record, result = game.record, game.result
    outcome = Outcome(result.winners, result.reason) if result.decided else None
    basics = record.names, game.moves, outcome, site, record.started
    if (detailed := IDetailedExporter(exporter, None)) is None:
        return exporter.export(*basics)
    by_seat = [ratings.get(seat.account) if seat.account else None for seat in record.seats]
    details = Details(record.rated, by_seat, _timing(game), _termination(result), summary)
    return detailed.export(*basics, details)


def _timing(game: FinishedGame) -> Timing | None:
    if (control := game.record.time_control) is None:
        return None
    return Timing(control.seconds, control.increment, control.correspondence, game.seconds_left)


def _termination(result: Result) -> Termination:
    usual = Termination.NORMAL if result.decided else Termination.ABANDONED
    return _TERMINATIONS.get(result.reason, usual)
