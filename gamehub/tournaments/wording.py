"""Tournaments in plain words."""

from itertools import groupby
from operator import attrgetter

from gamehub.lobby import DAY, utc
from gamehub.tournaments.pairing import Outcome, System
from gamehub.tournaments.records import Stage, TournamentRecord
from gamehub.tournaments.tournament import Awaiting, Board, Proposal, Tournament

MAX_NAMES = 5

_PLACES = "First", "Second", "Third"
_COUNTDOWNS = {
    Awaiting.ROUND: "next round in {}",
    Awaiting.END: "{} left",
    Awaiting.PLAYERS: "ends in {} unless players come back",
}


def describe_points(points: float) -> str:
    return f"{points:g}"


def count_points(points: float) -> str:
    return "half a point" if points == 0.5 else f"{points:g} point{'s' * (points != 1)}"


def describe_seconds(seconds: float) -> str:
    """Rounded down, so that nobody is promised more time than they have."""
    seconds = round(seconds)
    for unit, length in (("days", DAY), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length:.0f} {unit}"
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


def describe_outcome(outcome: Outcome) -> str:
    return outcome + ("" if outcome.played else " by forfeit")


def describe_ruling(board: Board, before: Outcome | None, by: str) -> str:
    if before is None:
        return f"{by} has entered a result: {describe_board(board)}."
    return f"{by} has corrected a result: {describe_board(board)}, not {describe_outcome(before)}."


def describe_agreement(tournament: Tournament, opponent: str) -> str:
    """Whom an agreed result is by, for `describe_ruling`."""
    return f"{tournament.record.organiser}, with {opponent}'s agreement,"


def describe_proposal(tournament: Tournament, proposal: Proposal) -> str:
    """For the opponent."""
    board, outcome = proposal.board, proposal.outcome
    result = f"{board.label} {board.white.name} v {board.black.name} {describe_outcome(outcome)}"
    where = f"{tournament.number} {board.label}"
    return (
        f"{tournament.record.organiser} proposes a result: {result}. "
        f"Answer /tournament agree {where} {outcome} or /tournament decline {where}"
    )


def describe_board(board: Board) -> str:
    if board.outcome is not None:
        state = describe_outcome(board.outcome)
    elif board.table is not None:
        state = f"at table {board.table.number}"
    else:
        state = "awaits the organiser's result" if board.record.offline else "is being seated"
    return f"{board.label} {board.white.name} v {board.black.name} {state}"


def describe_podium(tournament: Tournament) -> str:
    """Such as "First: mia and mo, with 2 points. Third: ben, with 1 point."."""
    sentences = []
    for (place, points), rows in groupby(tournament.podium(), attrgetter("place", "points")):
        names = [row.entrant.name for row in rows]
        if len(names) > MAX_NAMES + 1:
            names[MAX_NAMES:] = [f"{len(names) - MAX_NAMES} others"]
        who = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
        sentences.append(f"{_PLACES[place - 1]}: {who}, with {count_points(points)}.")
    return " ".join(sentences) or "Nobody has scored."
