"""The few tournaments that the lobby shows."""

from gamehub.doors.interface import DoorContext
from gamehub.doors.web.protocol.frames import encode
from gamehub.doors.web.tournaments import rows
from gamehub.net.live_list import LiveList
from gamehub.tournaments.notices import EntryChanged, Paired, TournamentChanged

DEBOUNCE_SECONDS = 0.5


def featured_list(context: DoorContext) -> LiveList:
    directory = context.tournaments.directory
    live = LiveList(context.network, lambda: encode(rows.featured(directory)), DEBOUNCE_SECONDS)

    for kind in (TournamentChanged, EntryChanged, Paired):
        context.lobby.events.subscribe(lambda _: live.changed(), kind)
    return live
