"""A moderator's powers."""

from functools import partial

from gamehub.commands.command import Command, Who, answer
from gamehub.lobby import Lobby, Penalty, Session, Topic, first_word, parse_duration


def whois(lobby: Lobby, session: Session, name: str) -> None:
    other = lobby.players.get(name)
    kind = "a guest" if other.account is None else "logged in"
    places = (f"{s.capabilities.door} from {s.origin.site}" for s in other.sessions or other.held)
    answer(session, [f"{other.name} is {kind}, on {', '.join(dict.fromkeys(places))}."])


def kick(lobby: Lobby, session: Session, name: str, reason: str = "") -> None:
    lobby.moderation.kick(session.player, name, reason)
    session.inform(Topic.DONE, f"You have kicked {name}.")


def impose(penalty: Penalty, lobby: Lobby, session: Session, target: str, rest: str = "") -> None:
    duration, reason = first_word(rest)
    seconds = parse_duration(duration)
    struck = lobby.moderation.impose(
        session.player, penalty, target, seconds, rest if seconds is None else reason
    )
    term = "until it is lifted" if seconds is None else f"for {duration}"
    session.inform(
        Topic.DONE, f"The {penalty} holds {term}. Players online that it covers: {len(struck)}."
    )


def lift(penalty: Penalty, lobby: Lobby, session: Session, target: str) -> None:
    lobby.moderation.lift(session.player, penalty, target)
    session.inform(Topic.DONE, f"The {penalty} is lifted.")


_command = partial(Command, who=Who.MODERATORS)
_TERMS = "a name, address or network. The reason may start with a time such as 30m or 7d."

COMMANDS = (
    _command("whois NAME", "Show a player's door and address.", whois),
    _command("kick NAME [REASON...]", "Disconnect a player.", kick),
    _command("mute TARGET [REASON...]", f"Silence {_TERMS}", partial(impose, Penalty.MUTE)),
    _command("unmute TARGET", "Lift a mute.", partial(lift, Penalty.MUTE)),
    _command("ban TARGET [REASON...]", f"Keep out {_TERMS}", partial(impose, Penalty.BAN)),
    _command("unban TARGET", "Lift a ban.", partial(lift, Penalty.BAN)),
)
