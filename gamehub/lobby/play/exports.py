"""A finished game, in the terms that a game's exporter knows, or as JSON."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec import json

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
    Reason.ADJUDICATED: Termination.ADJUDICATION,
    Reason.NOT_RESUMED: Termination.UNTERMINATED,
}


@dataclass(frozen=True, slots=True)
class AnnotatedGame:
    """A game, and what else the hub knows about it. The lists are by seat."""

    game: FinishedGame
    site: str
    summary: str
    ratings: Sequence[int | None]
    full_names: Sequence[str]
    engines: Sequence[bool]
    event: str = ""
    round: str = ""


def export(exporter: IExporter, annotated: AnnotatedGame) -> Generator[None, None, str]:
    game = annotated.game
    record, result = game.record, game.result
    outcome = Outcome(result.winners, result.reason) if result.decided else None
    basics = record.names, game.moves, outcome, annotated.site, record.started
    if (detailed := IDetailedExporter(exporter, None)) is None:
        return exporter.export(*basics)
    timing, termination = _timing(game), _termination(result)
    details = Details(
        record.rated,
        annotated.ratings,
        timing,
        termination,
        annotated.summary,
        annotated.full_names,
        annotated.engines,
        annotated.event,
        annotated.round,
    )
    return detailed.export(*basics, details)


def json_line(annotated: AnnotatedGame) -> str:
    """Field by field, since a record also holds its table's token and its guests' keys."""
    game = annotated.game
    record, result, control = game.record, game.result, game.record.time_control
    seats = zip(
        record.seats, annotated.full_names, annotated.engines, annotated.ratings, strict=True
    )
    fields = {
        "id": record.id,
        "game": record.game,
        "options": record.options,
        "started": datetime.fromtimestamp(int(record.started), UTC),
        "ended": datetime.fromtimestamp(int(game.ended), UTC),
        "rated": record.rated and result.decided,
        "private": record.private,
        "clock": control,
        "players": [
            {
                "name": seat.name,
                "full_name": full_name or None,
                "account": seat.account,
                "bot": seat.bot,
                "engine": engine,
                "rating": rating,
            }
            for seat, full_name, engine, rating in seats
        ],
        "teams": record.teams,
        "moves": game.moves,
        "seconds_left": game.seconds_left,
        "result": result,
        "summary": annotated.summary,
    }
    return json.encode(fields).decode() + "\n"


def _timing(game: FinishedGame) -> Timing | None:
    if (control := game.record.time_control) is None:
        return None
    return Timing(control.seconds, control.increment, control.correspondence, game.seconds_left)


def _termination(result: Result) -> Termination:
    usual = Termination.NORMAL if result.decided else Termination.ABANDONED
    return _TERMINATIONS.get(result.reason, usual)
