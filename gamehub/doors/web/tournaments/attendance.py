"""Who is here, and whom a board is waiting for."""

from contextlib import suppress
from math import isinf

from gamehub.doors.web.protocol.tournament_messages import Awaited
from gamehub.lobby import Lobby, Refused, Reserved
from gamehub.tournaments.records import Entry
from gamehub.tournaments.tournament import Board, Tournament


def offline_entries(tournament: Tournament) -> set[Entry]:
    """Those who are due to be paired, and have no connection."""
    players = () if tournament.over else tournament.players.items()
    return {entry for entry, player in players if entry.active and not player.sessions}


def is_engine(lobby: Lobby, entry: Entry) -> bool:
    if (player := lobby.players.by_key(entry.key)) is not None:
        return player.engine
    with suppress(Refused):  # The standings are worth showing though the disk has failed.
        return (account := lobby.accounts.owner_of(entry.key)) is not None and account.engine
    return False


def is_paused(board: Board) -> bool:
    match = board.table.match if board.table else None
    return match is not None and match.halted


def is_in_play(board: Board) -> bool:
    """A game on a real board is taken to be."""
    return board.record.offline or (board.record.started and not is_paused(board))


def awaited(lobby: Lobby, board: Board) -> list[Awaited]:
    """Those who have yet to sit down, to come back, or to make their first move."""
    if (table := board.table) is None:
        return []
    seconds: dict[int, float | None]
    if (match := table.match) is None:
        left = None if board.deadline is None else board.deadline.left
        seconds = {n: left for n, seat in enumerate(table.seats) if isinstance(seat, Reserved)}
    else:
        # While the tournament is paused, a hold that runs out before the first moves is renewed.
        held = {} if isinf(match.start_allowance) else lobby.held_seats(table)
        seconds = {seat: held.get(seat) for seat in (*match.absent, *held)}
        if (countdown := match.countdown) is not None:
            seconds[countdown.seat] = countdown.timer.left
    now = lobby.clock.seconds()
    return [
        Awaited(seat, None if left is None else round(now + left, 1))
        for seat, left in sorted(seconds.items())
    ]
