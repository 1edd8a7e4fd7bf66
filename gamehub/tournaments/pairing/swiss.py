"""Swiss pairing by FIDE's Dutch system."""

from collections.abc import Mapping

from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, Round


def max_swiss_rounds(players: int) -> int:
    """After so many, everyone has met everyone. Pairings can run out sooner."""
    return players if players % 2 else players - 1


def pair_swiss(table: Crosstable, byes: Mapping[int, Bye]) -> Round:
    """Blocks, so the hub calls it through an `IPairer`. Raises `NoLegalPairing`."""
    raise NotImplementedError
