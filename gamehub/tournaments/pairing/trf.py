"""FIDE's Tournament Report File."""

from datetime import date

from gamehub.tournaments.pairing.crosstable import Crosstable


def write_trf(
    table: Crosstable,
    *,
    name: str = "",
    site: str = "",
    started: date | None = None,
    ended: date | None = None,
    organiser: str = "",
    time_control: str = "",
) -> str:
    """The finished rounds of a Swiss or a round robin. Encode it as UTF-8."""
    raise NotImplementedError
