"""What the hub says in words, to someone whose client has its own way to join."""

from gamehub import lobby
from gamehub.lobby import (
    ChallengeEnded,
    Countdown,
    CountdownStopped,
    Declined,
    DrawOffered,
    Ended,
    EndedElsewhere,
    Event,
    Info,
    Invited,
    RosterChanged,
    Session,
    State,
    Summoned,
    Table,
    TokenIssued,
    Topic,
)

_IN_THE_LOBBYS_WORDS = (
    Info,
    ChallengeEnded,
    Countdown,
    CountdownStopped,
    Declined,
    DrawOffered,
    Ended,
    EndedElsewhere,
)


def narrate(event: Event, listener: Session) -> str | None:
    match event:
        case Info(Topic.NAME_HELD):
            return (
                "Your name is held for a guest in mid-game. If that is you, send: "
                "/resume TOKEN. If not, log in under another name."
            )
        case _ if isinstance(event, _IN_THE_LOBBYS_WORDS):
            info = lobby.narrate(event)
            return None if info is None else info.text
        case RosterChanged(_, snapshot, news) if snapshot.state is State.PLAYING:
            return news.text
        case Invited(table, challenge):
            return (
                f"{lobby.describe_challenge(table, challenge, to='you')}. To accept, "
                f"{_directions(table, listener)} To decline: /decline"
            )
        case Summoned(table) if not table.has_place_for(listener.player):
            return f"To watch the game, {_directions(table, listener)}"
        case Summoned(table) if _awaits_rematch(table, listener):
            return (
                f"You have offered a rematch, at table {table.number}. You can stay here, and will "
                "be told the answer."
            )
        case Summoned(table):
            return f"A place is held for you: {_directions(table, listener)}"
        case TokenIssued(token):
            return f"Only you see this. If the hub restarts, return with: /resume {token}"
    return None


def _awaits_rematch(table: Table, listener: Session) -> bool:
    offered = any(each.sender_key in listener.player.keys for each in table.challenges.values())
    return offered and table.rematch_of is not None and listener.table_number is not None


def topic_of(event: Event) -> Topic | None:
    info = lobby.narrate(event)
    return None if info is None else info.topic


def head_count(players: int) -> str:
    if players == 1:
        return "You are the only player currently logged in."
    return f"There are {players} players currently logged in."


def _directions(table: Table, listener: Session) -> str:
    first = "" if listener.table_number is None else "leave your table, and "
    return f"{first}join table {table.number} in the room {table.room.name}."
