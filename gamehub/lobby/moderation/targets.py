"""Whom a moderator means by a name or a report, since names change hands."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.names import check_spelling
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.moderation.durations import is_duration
from gamehub.lobby.moderation.records import Report
from gamehub.lobby.moderation.sightings import Sightings

_REPORT = re.compile(r"[^#]*#([0-9]{1,18})")


def report_number(text: str) -> int | None:
    """In ``#12``, or in ``zed#12``, where the name is only a reminder."""
    return int(match[1]) if (match := _REPORT.fullmatch(text)) else None


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    """See `Sanction.target`."""
    players: tuple[Player, ...] = ()
    """Those who are in the registry, online or not."""
    guests: tuple[str, ...] = ()
    """The keys to follow."""
    sites: tuple[str, ...] = ()
    """Where those guests have been."""


class Targets:
    def __init__(
        self, players: Registry, accounts: Accounts, sanctions: Sanctions, sightings: Sightings
    ) -> None:
        self._players = players
        self._accounts = accounts
        self._sanctions = sanctions
        self._sightings = sightings

    def named(self, name: str, force: bool) -> Target:
        """Those online with this name or a look-alike, and the guest who last had it."""
        self._check_is_a_name(name)
        last = self._sightings.find(name)
        owner = None if last is None else self._accounts.owner_of(last.key)
        if last is not None and last.guest and owner is None:
            players = self._called(name) + self._guests(last.key)
            return self._target(name, players, [last.key], last.sites)
        if (account := self._accounts.find(name)) is not None:
            name = account.name  # It may have been typed as a look-alike.
        elif owner is not None and not force:
            text = f"Nothing was done, since {name} is now the member {owner.name}."
            raise Refused(Cause.NO_PLAYER, text)
        return self._target(name, self._called(name))

    def reported(self, report: Report) -> Target:
        """Whoever it was, under any name, and nobody else who has had the name since."""
        if (account := self._accounts.owner_of(report.key)) is not None:
            return self._target(account.name, self._called(account.name))
        players = self._guests(report.key)
        # A client that keeps no secret has a new key each time that it connects.
        if (holder := self._players.find(report.name)) and not (players or holder.account):
            sessions = [s for s in holder.all_sessions if s.origin.site in report.sites]
            if any(not each.capabilities.keeps_secret for each in sessions):
                players = [holder]
        return self._target(f"{report.name}#{report.id}", players, [report.key], report.sites)

    def _called(self, name: str) -> list[Player]:
        alike = self._players.look_alikes(name, None)
        return [each for each in alike if self._sanctions.reaches(name, each.name)]

    def _guests(self, key: str) -> list[Player]:
        found = (each for each in self._players if each.key == key or key in each.aliases)
        return [each for each in found if each.account is None]

    def _target(
        self, name: str, players: list[Player], keys: Iterable[str] = (), sites: Iterable[str] = ()
    ) -> Target:
        guests = [each for each in players if each.account is None]
        keys = [*keys, *(each.key for each in guests)]
        sites = [*sites, *(s.origin.site for each in guests for s in each.all_sessions)]
        return Target(
            name,
            tuple(dict.fromkeys(players)),
            tuple(dict.fromkeys(keys)),
            tuple(dict.fromkeys(sites)),
        )

    def _check_is_a_name(self, name: str) -> None:
        """A time in the wrong place, or a mistyped address, is spelled like one."""
        check_spelling(name)
        doubtful = is_duration(name) or not name.strip("0123456789./")
        if doubtful and not (self._sightings.find(name) or self._accounts.find(name)):
            text = f"{name} is no address, and nobody's name. The target comes before the time."
            raise Refused(Cause.BAD_REQUEST, text)
