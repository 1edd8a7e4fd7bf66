"""Asking someone to play, and answering."""

from gamehub.commands import terms
from gamehub.commands.command import Command, answer
from gamehub.lobby import Cause, Lobby, Refused, Session, Topic, describe_challenge


def challenge(lobby: Lobby, session: Session, name: str, game: str, words: str = "") -> None:
    drawn = session.capabilities.draws_side
    plan = terms.parse_plan(lobby.rooms.find_game(game), words, session.player, drawn)
    table = lobby.challenges.challenge(session, name, plan)
    for at, sent in lobby.pending_challenges.sent(session.player):
        if at is table:
            session.inform(Topic.DONE, f"{describe_challenge(table, sent)}.")


def challenges(lobby: Lobby, session: Session) -> None:
    pending, player = lobby.pending_challenges, session.player
    standing = (*pending.received(player), *pending.sent(player))
    lines = [f"{describe_challenge(*each)}." for each in standing]
    answer(session, lines or ["You have no challenges."])


def rematch(lobby: Lobby, session: Session) -> None:
    lobby.challenges.rematch(session)


def accept(lobby: Lobby, session: Session, *words: str) -> None:
    lobby.answers.accept(session, *_table_and_name(words))


def decline(lobby: Lobby, session: Session, *words: str) -> None:
    if (declined := lobby.answers.decline(session, *_table_and_name(words))) is not None:
        session.inform(Topic.DONE, f"You decline {declined.sender}'s {declined.kind}.")


def withdraw(lobby: Lobby, session: Session, *words: str) -> None:
    for each in lobby.answers.withdraw(session, *_table_and_name(words)):
        session.inform(Topic.DONE, f"You withdraw your {each.kind} to {each.recipient}.")


def _table_and_name(words: tuple[str, ...]) -> tuple[int | None, str | None]:
    """A name that is all digits can be given only after a table."""
    match words:
        case ():
            return None, None
        case (number, *names) if number.isdecimal():
            return int(number), next(iter(names), None)
        case (name,):
            return None, name
    raise Refused(Cause.BAD_REQUEST, "Give a table's number, a name, or both in that order.")


COMMANDS = (
    Command("challenge NAME GAME [TERMS...]", "Ask a player for a game.", challenge),
    Command("challenges", "List the challenges to you, and your own.", challenges),
    Command("rematch", "Play the same people again.", rematch),
    Command(
        "accept [TABLE] [NAME]",
        "Agree to the last challenge, invitation, rematch, draw or takeback.",
        accept,
        urgent=True,
    ),
    Command("decline [TABLE] [NAME]", "Refuse it.", decline, urgent=True),
    Command("withdraw [TABLE] [NAME]", "Take back a challenge, invitation or rematch.", withdraw),
)
