"""What a moderator's page lists."""

from gamehub.doors.web.protocol.messages import Moderation, ReportRow, SanctionRow
from gamehub.lobby import Lobby, Session, describe_block, describe_report, describe_sanction

MAX_REPORTS = 20
MAX_SANCTIONS = 200


def moderation(lobby: Lobby, session: Session) -> Moderation:
    reports = lobby.reports.waiting(session)
    sanctions, blocks = lobby.moderation.in_force(session)
    rows = [SanctionRow(each.penalty, each.site, describe_block(each)) for each in blocks]
    rows += [SanctionRow(each.penalty, each.target, describe_sanction(each)) for each in sanctions]
    return Moderation(
        [
            ReportRow(each.id, each.name, describe_report(each), [*map(str, each.lines)])
            for each in reports[:MAX_REPORTS]
        ],
        len(reports) > MAX_REPORTS,
        rows[:MAX_SANCTIONS],
        len(rows) > MAX_SANCTIONS,
    )
