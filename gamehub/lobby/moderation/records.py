"""What the hub keeps for its moderators. Times are Unix times."""

from collections.abc import Sequence
from dataclasses import dataclass

from zope.interface import Interface

from gamehub.lobby.events import Scope


@dataclass(frozen=True, slots=True)
class ReportedLine:
    scope: Scope
    speaker: str
    text: str

    def __str__(self) -> str:
        return f"[{self.scope}] {self.speaker}: {self.text}"


@dataclass(frozen=True, slots=True)
class Report:
    id: int
    """Never reused."""
    filed: float
    reporter: str
    reporter_site: str
    name: str
    key: str
    sites: tuple[str, ...]
    """Where the reported player was connected from."""
    reason: str
    lines: tuple[ReportedLine, ...]


class IReportStore(Interface):
    def reports() -> Sequence[Report]:
        """Oldest first."""

    def add_report(report: Report) -> Report:
        """Returns it with an id of its own."""

    def remove_report(report_id: int) -> None:
        """It need not exist."""
