"""Tournaments in plain words."""

from gamehub.lobby import DAY, utc
from gamehub.tournaments.pairing import System
from gamehub.tournaments.records import Stage, TournamentRecord
from gamehub.tournaments.tournament import Awaiting, Board, Tournament

_COUNTDOWNS = {
    Awaiting.ROUND: "next round in {}",
    Awaiting.END: "{} left",
    Awaiting.PLAYERS: "ends in {} unless players come back",
}


def describe_points(points: float) -> str:
    return f"{points:g}"


def describe_seconds(seconds: float) -> str:
    for unit, length in (("days", DAY), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:.0f} {unit}"
    return f"{seconds:.0f} s"


def describe_settings(record: TournamentRecord) -> str:
    settings = record.settings
    facts = [f"{settings.system} {settings.game} {settings.time_control}"]
    if settings.system is System.ARENA:
        facts.append(f"{settings.minutes} min")
    elif rounds := record.total_rounds or settings.rounds:
        facts.append(f"{rounds} round{'s' * (rounds > 1)}")
    facts += ["casual"] * settings.casual + ["by invitation"] * settings.by_invitation
    title = f" {settings.title}" if settings.title else ""
    return f"Tournament {record.number}{title} ({', '.join(facts)}) by {record.organiser}"


def describe_tournament(tournament: Tournament) -> str:
    record, countdown = tournament.record, tournament.countdown
    facts = [str(record.stage), f"{len(tournament.field())} entered"]
    if record.stage is Stage.OPEN and record.settings.starts_at is not None:
        facts.append(f"starts {utc(record.settings.starts_at)}")
    if record.stage is Stage.RUNNING:
        facts += [f"round {len(tournament.rounds)}"] * bool(tournament.rounds)
        facts += ["paused"] * record.paused
        if countdown is not None:
            facts.append(
                _COUNTDOWNS[countdown.awaiting].format(describe_seconds(countdown.timer.left))
            )
    facts += [f"round {number} by Monrad" for number in record.monrad_rounds]
    return f"{describe_settings(record)}: {', '.join(facts)}."


def describe_board(board: Board) -> str:
    if board.outcome is not None:
        state = board.outcome + ("" if board.outcome.played else " by forfeit")
    elif board.table is not None:
        state = f"at table {board.table.number}"
    else:
        state = "awaits the organiser's result" if board.record.offline else "is being seated"
    return f"{board.label} {board.white.name} v {board.black.name} {state}"


def describe_podium(tournament: Tournament) -> str:
    rows = tournament.podium()[:10]
    return ", ".join(f"{r.place}. {r.entrant.name} {describe_points(r.points)}" for r in rows)
