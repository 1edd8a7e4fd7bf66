"""What moderators and the operator are told, in the same words on every door."""

from gamehub.lobby.identity.records import GuestBlock, Penalty, Sanction
from gamehub.lobby.moderation.durations import describe_duration
from gamehub.lobby.moderation.records import Report
from gamehub.lobby.moderation.sightings import Sighting
from gamehub.lobby.text import utc

PAST_TENSE = {Penalty.BAN: "banned", Penalty.MUTE: "muted"}


def describe_term(seconds: float | None) -> str:
    return "until it is lifted" if seconds is None else f"for {describe_duration(seconds)}"


def describe_sanction(sanction: Sanction) -> str:
    end = "it is lifted" if sanction.until is None else utc(sanction.until)
    text = f"{sanction.target} is {PAST_TENSE[sanction.penalty]} until {end}"
    return with_reason(text, sanction.reason)


def describe_block(block: GuestBlock) -> str:
    return (
        f"New guests from {block.site} are {PAST_TENSE[block.penalty]}, and cannot register, "
        f"until {utc(block.until)}, because of {block.target}."
    )


def describe_sighting(sighting: Sighting, now_called: str | None) -> str:
    kind = "a guest" if sighting.guest else "logged in"
    links = ", ".join(dict.fromkeys(f"{door} from {at.site}" for door, at in sighting.links))
    if sighting.left is None:
        return f"{sighting.name} is {kind}, on {links}."
    text = f"{sighting.name} was {kind}, on {links}, until {utc(sighting.left)}."
    return text if now_called is None else f"{text} They are now {now_called}."


def describe_report(report: Report) -> str:
    where = f" ({', '.join(report.sites)})" if report.sites else ""
    text = f"Report {report.id}, {utc(report.filed)}: {report.reporter} reported {report.name}"
    return with_reason(text + where, report.reason)


def with_reason(text: str, reason: str) -> str:
    return f"{text}: {reason}" if reason else f"{text}."
