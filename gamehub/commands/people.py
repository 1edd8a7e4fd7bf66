"""Seeing people and talking to them."""

from itertools import islice

from gamehub.commands.command import Command, Who, answer
from gamehub.lobby import ACTION, HUB, Cause, Lobby, Player, Refused, Scope, Session, Topic

MAX_LISTED = 200
NAMES_PER_LINE = 12


def who(lobby: Lobby, session: Session, start: str = "") -> None:
    matching = lobby.players.search(start)
    names = [_entry(each) for each in islice(matching, MAX_LISTED)]
    lines = [f"Online: {len(lobby.players.online)}", *_in_lines(names)]
    if next(matching, None) is not None:
        lines.append("There are more. Give the start of a name to narrow the list.")
    answer(session, lines)


def whisper(lobby: Lobby, session: Session, name: str, text: str) -> Player:
    listener = lobby.chat.whisper(session, name, text)
    if not listener.hears:
        when = "if they come back" if listener.account is None else "at their next login"
        session.inform(Topic.KEPT, f"{listener.name} is away, and will get your message {when}.")
    return listener


def message(lobby: Lobby, session: Session, name: str, text: str) -> None:
    if name.lower() == HUB:
        raise Refused(Cause.BAD_REQUEST, "The hub takes commands, not messages. Try /help.")
    listener = whisper(lobby, session, name, text)
    session.player.inform(Topic.WHISPERED, f"To {listener.name}: {text}")


def shout(lobby: Lobby, session: Session, text: str) -> None:
    lobby.chat.say(session, Scope.SHOUT, text)


def act(lobby: Lobby, session: Session, text: str) -> None:
    lobby.chat.say_here(session, ACTION + text)


def ignore(lobby: Lobby, session: Session, name: str | None = None) -> None:
    player = session.player
    if name is None:
        answer(session, _in_lines(lobby.ignores.names(player)) or ["You ignore nobody."])
    elif lobby.ignores.unignore(player, name):
        session.inform(Topic.DONE, f"You hear {name} again.")
    else:
        lobby.ignores.ignore(player, lobby.private.recipient(name))
        session.inform(Topic.DONE, f"You ignore {name}. The same command undoes it.")


def rename(lobby: Lobby, session: Session, name: str | None = None) -> None:
    if name is not None:
        lobby.logins.rename(session, name)
    session.inform(Topic.NAME, f"You are {session.player.name}.")


def _entry(player: Player) -> str:
    return f"{player.name} ({'+'.join(player.doors)}){' [engine]' * player.engine}"


def _in_lines(names: list[str]) -> list[str]:
    starts = range(0, len(names), NAMES_PER_LINE)
    return [", ".join(names[first : first + NAMES_PER_LINE]) for first in starts]


COMMANDS = (
    Command("who [START]", "List who is online, and through which doors.", who),
    Command("msg NAME TEXT...", "Talk to one player, or leave an account a message.", message),
    Command("shout TEXT...", "Talk to everyone.", shout),
    Command("me TEXT...", "Tell what you do, as in: ada waves.", act),
    Command("ignore [NAME]", "Stop hearing a player, or hear them again.", ignore),
    Command("name [NAME]", "Show your name, or go by another, as a guest.", rename, Who.ANYONE),
)
