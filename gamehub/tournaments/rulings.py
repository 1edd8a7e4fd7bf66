"""A board's game as the standings have it, where that is not how it ended on the hub."""

from collections.abc import Sequence
from dataclasses import replace

from gamehub.lobby import FinishedGame, GameRecord, Reason, Result, SeatRecord, Verdict
from gamehub.tournaments.pairing import Outcome
from gamehub.tournaments.tournament import Tournament


def result_of(outcome: Outcome) -> Result:
    reason = Reason.ADJUDICATED if outcome.played else Reason.FORFEIT
    if winners := tuple(seat for seat, points in enumerate(outcome.points) if points == 1):
        return Result(Verdict.WON, reason, winners)
    return Result(Verdict.DRAWN if outcome.played else Verdict.VOID, reason)


def concedes(seat: int, before: Outcome | None, outcome: Outcome) -> bool:
    """Whether it can only cost the player in this seat. An undecided game may be a lost one."""
    own, other = outcome.points[seat], outcome.points[1 - seat]
    if before is None:
        return other == 1
    no_better = own <= before.points[seat] and other >= before.points[1 - seat]
    return no_better and outcome.points != before.points


def corrected(game: FinishedGame, outcome: Outcome) -> tuple[FinishedGame, str]:
    """With a note, if the outcome differs from the game's own."""
    result = result_of(outcome)
    if outcome.played and game.result.decided and result.winners == game.result.winners:
        return game, ""
    why = "The organiser corrected the result." if game.result.decided else _source(outcome)
    played = game.result.describe(game.record.names)
    return replace(game, result=result), f"{why} As played: {played}"


def unplayed(
    tournament: Tournament, seats: Sequence[SeatRecord], outcome: Outcome
) -> tuple[FinishedGame, str]:
    """A game without moves, and a note of why."""
    settings, started = tournament.settings, tournament.record.started or 0
    record = GameRecord(
        id=0,
        game=settings.game,
        table=0,
        room="",
        private=False,
        rated=False,
        options={},
        time_control=settings.time_control,
        seats=tuple(seats),
        started=started,
    )
    return FinishedGame(record, (), result_of(outcome), started, ()), _source(outcome)


def _source(outcome: Outcome) -> str:
    return "The organiser entered the result." if outcome.played else f"Forfeit: {outcome}."
