"""Reporting a player, and a moderator's powers."""

from functools import partial

from gamehub.commands.command import Command, Who, answer, parse_number
from gamehub.lobby import (
    Lobby,
    Penalty,
    Session,
    Topic,
    describe_block,
    describe_report,
    describe_sanction,
    split_duration,
)

MAX_LISTED = 30


def report(lobby: Lobby, session: Session, name: str, reason: str = "") -> None:
    name = lobby.reports.file(session, name, reason).name
    text = f"You have reported {name}, with the recent chat. To stop hearing them: /ignore {name}"
    session.inform(Topic.DONE, text)


def reports(lobby: Lobby, session: Session, number: str | None = None) -> None:
    if number is not None:
        one = lobby.reports.get(session, _report_id(number))
        answer(session, [describe_report(one), *map(str, one.lines)])
        return
    lines = [describe_report(each) for each in lobby.reports.waiting(session)]
    answer(session, _listing(lines, "No reports are waiting.", "Close some to see them."))


def close_report(lobby: Lobby, session: Session, number: str) -> None:
    lobby.reports.close(session, _report_id(number))
    session.inform(Topic.DONE, f"Closed report {number}.")


def whois(lobby: Lobby, session: Session, name: str) -> None:
    answer(session, [lobby.moderation.whois(session, name)])


def bans(lobby: Lobby, session: Session, text: str = "") -> None:
    sanctions, blocks = lobby.moderation.in_force(session)
    lines = [*map(describe_block, blocks), *map(describe_sanction, sanctions)]
    lines = [line for line in lines if text.lower() in line.lower()]
    answer(session, _listing(lines, "None are in force.", "Give some text to look for."))


def kick(lobby: Lobby, session: Session, name: str, reason: str = "") -> None:
    session.inform(Topic.DONE, lobby.moderation.kick(session, name, reason))


def impose(penalty: Penalty, lobby: Lobby, session: Session, target: str, rest: str = "") -> None:
    for line in lobby.moderation.impose(session, penalty, target, *split_duration(rest)):
        session.inform(Topic.DONE, line)


def lift(penalty: Penalty, lobby: Lobby, session: Session, target: str) -> None:
    session.inform(Topic.DONE, lobby.moderation.lift(session, penalty, target))


def _report_id(word: str) -> int:
    return parse_number(word, "A report is given by its number, as /reports lists it.")


def _listing(lines: list[str], if_none: str, if_more: str) -> list[str]:
    if len(lines) > MAX_LISTED:
        return [*lines[:MAX_LISTED], f"There are {len(lines) - MAX_LISTED} more. {if_more}"]
    return lines or [if_none]


_command = partial(Command, who=Who.MODERATORS)
_TERMS = "a name, address, network or #REPORT. Put a time such as 30m or 2 days before the reason."

COMMANDS = (
    Command("report NAME [REASON...]", "Send the moderators a player's recent chat.", report),
    _command("reports [NUMBER]", "List the reports, or read one.", reports),
    _command("close-report NUMBER", "Delete a report that has been dealt with.", close_report),
    _command("whois NAME", "Show a player's door and address, for a day after they go.", whois),
    _command("kick NAME [REASON...]", "Disconnect a player.", kick),
    _command("mute TARGET [REASON...]", f"Silence {_TERMS}", partial(impose, Penalty.MUTE)),
    _command("unmute TARGET", "Lift a mute.", partial(lift, Penalty.MUTE)),
    _command("ban TARGET [REASON...]", f"Keep out {_TERMS}", partial(impose, Penalty.BAN)),
    _command("unban TARGET", "Lift a ban.", partial(lift, Penalty.BAN)),
    _command("bans [TEXT]", "List the bans and mutes in force.", bans),
)
