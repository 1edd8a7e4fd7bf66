"""The few tournaments that the lobby shows."""

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.tournaments import rows
from gamehub.lobby import Notice
from gamehub.net.live_list import LiveList
from gamehub.tournaments.notices import EntryChanged, Paired, TournamentChanged

DEBOUNCE_SECONDS = 0.5


def featured_list(context: DoorContext) -> LiveList:
    directory = context.tournaments.directory
    live = LiveList(context.network, lambda: encode(rows.featured(directory)), DEBOUNCE_SECONDS)

    def on_notice(notice: Notice) -> None:
        if isinstance(notice, TournamentChanged | EntryChanged | Paired):
            live.changed()

    context.lobby.events.subscribe(on_notice)
    return live
