"""Events and tables in plain words, for clients that have no other way to show them."""

from gamehub.lobby.events import Event, Info, Topic
from gamehub.lobby.play.countdowns import Countdown, CountdownStopped
from gamehub.lobby.play.match import Ended, TakenBack
from gamehub.lobby.play.requests import Declined, DrawOffered, TakebackAsked
from gamehub.lobby.play.results import Reason
from gamehub.lobby.tables.events import (
    ChallengeEnded,
    EndedElsewhere,
    Exit,
    Invited,
    RosterChanged,
    Seated,
    TokenIssued,
    Unseated,
)
from gamehub.lobby.tables.seats import Open, Reserved
from gamehub.lobby.tables.table import Challenge, ChallengeKind, Snapshot, Table

_ASKING = {
    ChallengeKind.CHALLENGE: "challenges {} to",
    ChallengeKind.INVITATION: "invites {} to",
    ChallengeKind.REMATCH: "invites {} to a rematch of",
}


def narrate(event: Event) -> Info | None:
    match event:
        case Info():
            return event
        case RosterChanged(news=news) | Declined(news) | ChallengeEnded(news=news):
            return news
        case Invited(table, challenge):
            verb = "join" if challenge.holds_seat else "watch"
            text = f"{describe_challenge(table, challenge, to='you')}. The answer is /accept or "
            return Info(Topic.INVITED, f"{text}/decline, or come with: /{verb} {table.number}")
        case Seated(table, snapshot, seat):
            verb = "watch" if seat is None else "sit at"
            return Info(Topic.SEATED, f"You {verb} {describe_table(table, snapshot)}")
        case Unseated(table, Exit.BOOTED, by):
            return Info(Topic.UNSEATED, f"{by} has booted you from table {table.number}.")
        case Unseated(table, Exit.TABLE_CLOSED):
            return Info(Topic.UNSEATED, f"Table {table.number} has closed.")
        case Unseated(table, Exit.ANNULLED):
            text = f"The newcomer was not here to play, so table {table.number} is waiting again."
            return Info(Topic.ROSTER, text)
        case Unseated(table, Exit.LEFT):
            return Info(Topic.UNSEATED, f"You have left table {table.number}.")
        case TokenIssued(token):
            text = f"If the hub restarts, return to this game with: /resume {token}"
            return Info(Topic.RESUME_TOKEN, text)
        case DrawOffered(match, seat):
            text = f"{match.names[seat]} offers a draw. The answer is /accept or /decline."
            return Info(Topic.DRAW_OFFERED, text)
        case TakebackAsked(match, seat):
            text = f"{match.names[seat]} asks for a takeback. The answer is /accept or /decline."
            return Info(Topic.TAKEBACK_ASKED, text)
        case Countdown(name, _, Reason.NO_FIRST_MOVE, timer):
            text = f"{name} has {timer.left:.0f} s to make a first move, or the game is aborted."
            return Info(Topic.COUNTDOWN, text)
        case Countdown(name, timer=timer, first_move=True):
            text = f"{name} has {timer.left:.0f} s to make a first move, or loses by forfeit."
            return Info(Topic.COUNTDOWN, text)
        case Countdown(name, timer=timer):
            text = f"{name} is keeping the game waiting, and gives it up unless they move within "
            text += f"{timer.left:.0f} s."
            return Info(Topic.COUNTDOWN, text)
        case CountdownStopped():
            return Info(Topic.PAUSED, "The countdown for the first move has stopped.")
        case TakenBack():
            return Info(Topic.TAKEN_BACK, "The move is taken back.")
        case Ended(match, result):
            return Info(Topic.RESULT, result.describe(match.names, match.game))
        case EndedElsewhere(game, rules):
            record = game.record
            outcome = game.result.describe(record.names, rules)
            return Info(Topic.RESULT, f"Your game at table {record.table} is over. {outcome}")
    return None


def describe_challenge(table: Table, challenge: Challenge, to: str | None = None) -> str:
    """With all its terms. `to` takes the place of the recipient's name."""
    terms, seat, to = table.terms, table.seat_held_by(challenge), to or challenge.recipient
    facts = [str(terms.time_control or "no clock")]
    facts += (f"{name}={value}" for name, value in terms.options.items())
    facts += (
        word for word, holds in (("casual", terms.casual), ("private", terms.private)) if holds
    )
    facts.append("to watch" if seat is None else f"seat {seat + 1} of {len(table.seats)} for {to}")
    asks = _ASKING[challenge.kind].format(to)
    where = f"{table.game.title} at table {table.number}"
    return f"{challenge.sender} {asks} {where} ({', '.join(facts)})"


def describe_table(table: Table, snapshot: Snapshot | None = None) -> str:
    snapshot, terms = snapshot or table.snapshot(), table.terms
    facts = [table.game.title, str(snapshot.state)]
    if terms.time_control is not None:
        facts.append(f"clock {terms.time_control}")
    if terms.casual:
        facts.append("casual")
    if not table.open_to_all:
        facts.append("private" if table.private else "locked")
    seats = (
        f"({seat.name or 'open'})" if isinstance(seat, Open | Reserved) else seat.name
        for seat in snapshot.seats
    )
    return f"table {table.number} ({', '.join(facts)}): {' '.join(seats)}"
