"""What doors are told of tournaments, on the lobby's event bus. A live board's moves are not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from gamehub.lobby import Notice, Said, Session
from gamehub.tournaments.records import Entry
from gamehub.tournaments.tournament import Board, Tournament


@dataclass(slots=True)
class TournamentNotice(Notice):
    tournament: Tournament


@dataclass(slots=True)
class TournamentChanged(TournamentNotice):
    """It is new, or its record or its countdown has changed."""


@dataclass(slots=True)
class EntryChanged(TournamentNotice):
    """The entry itself, or a proposal on one of its boards."""

    entry: Entry
    """It is no longer among the tournament's entries if its player left before the start."""


@dataclass(slots=True)
class Paired(TournamentNotice):
    """A round, or some games of an arena. Their tables open over the next few ticks."""

    boards: Sequence[Board]


@dataclass(slots=True)
class BoardChanged(TournamentNotice):
    """It has gained or lost its table, its game has started, or it has a new outcome."""

    board: Board


@dataclass(slots=True)
class StandingsChanged(TournamentNotice):
    """The larger the field, the more changes one of these stands for."""


@dataclass(slots=True)
class TournamentSaid(TournamentNotice):
    said: Said
    listeners: Collection[Session]
    """The followers who do not ignore the speaker. They get the line in no other way."""
