"""Powers over players, shared by the operator and the moderators."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from ipaddress import ip_network

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Topic
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.guest_blocks import marks_of
from gamehub.lobby.identity.players import Session
from gamehub.lobby.identity.records import GuestBlock, Penalty, Sanction
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Network, Sanctions, explain, subject_of
from gamehub.lobby.identity.sessions import Sessions
from gamehub.lobby.moderation.authority import authorize
from gamehub.lobby.moderation.reports import Reports
from gamehub.lobby.moderation.sightings import Sightings
from gamehub.lobby.moderation.targets import Target, Targets, report_number
from gamehub.lobby.moderation.wording import (
    PAST_TENSE,
    describe_block,
    describe_report,
    describe_sighting,
    describe_term,
    with_reason,
)
from gamehub.lobby.rooms.chat import Chat
from gamehub.lobby.text import clean

SESSIONS_PER_TICK = 100
MAX_BLOCK_SECONDS = 3600
"""Short, since it also falls on strangers who share the guest's address."""
MAX_NAMED = 10

_LOOPBACKS = (ip_network("127.0.0.0/8"), ip_network("::1/128"))


class Moderation:
    """In each method `by` is the moderator who asks, or None for the operator."""

    _log = Logger()

    def __init__(
        self,
        clock: IReactorTime,
        wall_time: Callable[[], float],
        players: Registry,
        accounts: Accounts,
        sessions: Sessions,
        sanctions: Sanctions,
        sightings: Sightings,
        reports: Reports,
        chat: Chat,
    ) -> None:
        self._clock = clock
        self._wall_time = wall_time
        self._players = players
        self._accounts = accounts
        self._sessions = sessions
        self._sanctions = sanctions
        self._sightings = sightings
        self._reports = reports
        self._chat = chat
        self._targets = Targets(players, accounts, sanctions, sightings)

    def announce(self, text: str) -> None:
        if not (text := clean(text)):
            raise Refused(Cause.BAD_REQUEST, "There is nothing to say.")
        self._chat.shout_as_hub(text)

    def whois(self, by: Session | None, name: str) -> str:
        authorize(by)
        if (number := report_number(name)) is not None:
            report = self._reports.get(by, number)
            names = [each.name for each in self._targets.reported(report).players]
            return f"{_describe_covered(names)} {describe_report(report)}"
        if (sighting := self._sightings.find(name)) is None:
            raise Refused(Cause.NO_PLAYER, "Nobody of that name has been here lately.")
        player = self._players.by_key(sighting.key)
        renamed = player is not None and player.name != sighting.name
        return describe_sighting(sighting, player.name if player and renamed else None)

    def in_force(self, by: Session | None) -> tuple[list[Sanction], list[GuestBlock]]:
        authorize(by)
        return self._sanctions.in_force(), list(self._sanctions.blocks)

    def kick(self, by: Session | None, name: str, reason: str = "") -> str:
        """Returns what was done, as `lift` does."""
        actor = authorize(by)
        if report_number(name) is not None:
            reported = self._whom(by, name)
            name = next((each.name for each in reported.players), reported.name)
        player, reason = self._players.get(name), clean(reason)
        _check_not_moderator(by, player.name if player.moderator else None)
        done = with_reason(player.name, reason)
        self._log.info("{actor} kicked {done}", actor=actor, done=done)
        text = with_reason("You were kicked", reason)
        self._sessions.dismiss(player.all_sessions, Refused(Cause.KICKED, text))
        return f"Kicked {done}"

    def impose(
        self,
        by: Session | None,
        penalty: Penalty,
        target: str,
        seconds: float | None = None,
        reason: str = "",
        force: bool = False,
    ) -> list[str]:
        """Ban or mute a name, an address, a network, or whoever a report is about.

        Returns what was done.
        """
        actor, subject, reason = authorize(by), subject_of(target), clean(reason)
        if isinstance(subject, str):
            whom = self._whom(by, target, force)
            covered = [s for p in whom.players for s in p.all_sessions]
        else:
            if not force:
                _check_not_loopback(subject)
            whom = Target(str(subject))
            covered = [each for each in self._all_sessions() if each.origin.within(subject)]
        target = whom.name
        if by is not None:
            _check_not_moderator(by, self._moderator_under(subject_of(target), covered))

        until = None if seconds is None else self._wall_time() + seconds
        sanction = Sanction(penalty, target, until, reason, whom.guests)
        blocks = list(self._blocks(sanction, whom))
        self._sanctions.impose(sanction, blocks)
        speakers = {*whom.players, *(each.player for each in covered)}
        self._chat.recent.withhold([*whom.guests, *(k for p in speakers for k in p.known_as)])

        verb, done = PAST_TENSE[penalty], with_reason(f"{target} {describe_term(seconds)}", reason)
        self._log.info("{actor} {verb} {done}", actor=actor, verb=verb, done=done)
        names = list(dict.fromkeys(each.player.name for each in covered if not each.closed))
        self._enforce(covered, sanction)
        return [
            f"{verb.capitalize()} {done}",
            _describe_covered(names),
            *map(describe_block, blocks),
        ]

    def lift(self, by: Session | None, penalty: Penalty, target: str) -> str:
        actor = authorize(by)
        if (number := report_number(target)) is not None:
            # The report may have been closed since.
            in_force = (each.target for each in self._sanctions.in_force())
            imposed = next((each for each in in_force if report_number(each) == number), None)
            target = imposed or self._whom(by, target).name
        named, subject = self._players.find(target), subject_of(target)
        if isinstance(subject, str):
            _check_not_moderator(by, self._moderator_under(subject))
        lifted = self._sanctions.lift(penalty, target, () if named is None else named.known_as)
        done = f"the {penalty} on {', '.join(lifted)}."
        self._log.info("{actor} lifted {done}", actor=actor, done=done)
        return f"Lifted {done}"

    def _all_sessions(self) -> list[Session]:
        return [session for player in self._players for session in player.all_sessions]

    def _whom(self, by: Session | None, target: str, force: bool = False) -> Target:
        if (number := report_number(target)) is None:
            return self._targets.named(target, force)
        return self._targets.reported(self._reports.get(by, number))

    def _moderator_under(
        self, subject: Network | str, covered: Sequence[Session] = ()
    ) -> str | None:
        """The name of a moderator whom a sanction on this would cover, as far as is known."""
        if isinstance(subject, str):
            accounts = self._accounts.look_alikes(subject, None)
        else:
            names = [each.player.name for each in covered if each.player.moderator]
            names += [
                each.name for each in self._sightings if not each.guest and each.within(subject)
            ]
            accounts = [each for each in map(self._accounts.find, set(names)) if each is not None]
        return next((each.name for each in accounts if each.moderator), None)

    def _blocks(self, sanction: Sanction, whom: Target) -> Iterator[GuestBlock]:
        until = self._wall_time() + MAX_BLOCK_SECONDS
        until = min(until, sanction.until or until)
        # The sanction that this one replaces may have blocks where the guest is no longer seen.
        for block in self._sanctions.blocks:
            unseen = block.penalty is sanction.penalty and block.site not in whom.sites
            if unseen and self._sanctions.reaches(block.target, whom.name):
                yield replace(block, until=min(block.until, until))
        spared: dict[str, set[str]] = {site: set() for site in whom.sites}
        for session in self._all_sessions() if spared else ():
            if session.origin.site in spared and session.player not in whom.players:
                spared[session.origin.site].update(marks_of(session))
        for site, marks in spared.items():
            yield GuestBlock(sanction.penalty, site, sanction.target, until, frozenset(marks))

    def _enforce(self, sessions: list[Session], sanction: Sanction) -> None:
        text, now = explain(sanction), sessions[:SESSIONS_PER_TICK]
        if sanction.penalty is Penalty.BAN:
            self._sessions.dismiss(now, Refused(Cause.BANNED, text))
        else:
            for session in now:
                session.inform(Topic.MUTED, text)
        if rest := sessions[SESSIONS_PER_TICK:]:
            self._clock.callLater(0, self._enforce, rest, sanction)


def _check_not_moderator(by: Session | None, moderator: str | None) -> None:
    if by is not None and moderator is not None:
        whom = "you" if moderator.lower() == by.player.name.lower() else f"{moderator}, a moderator"
        raise Refused(Cause.NOT_ALLOWED, f"That covers {whom}. Only the operator can do it.")


def _check_not_loopback(network: Network) -> None:
    if network.overlaps(next(net for net in _LOOPBACKS if net.version == network.version)):
        raise Refused(
            Cause.NOT_ALLOWED,
            "That covers loopback, where every tunnelled player arrives. "
            "The operator can do it with --force.",
        )


def _describe_covered(names: list[str]) -> str:
    listed = ", ".join(names[:MAX_NAMED] + ["..."] * (len(names) > MAX_NAMED))
    return f"Players online that it covers: {len(names)}{f' ({listed})' if names else ''}."
