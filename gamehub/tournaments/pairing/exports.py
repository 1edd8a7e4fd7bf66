"""The standings as CSV."""

from collections.abc import Sequence

from gamehub.tournaments.pairing.standings import Standing


def standings_csv(rows: Sequence[Standing]) -> str:
    """For any system. Encode it as UTF-8."""
    raise NotImplementedError
