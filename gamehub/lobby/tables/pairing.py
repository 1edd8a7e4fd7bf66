"""Whether a table that waits is what a player has asked for."""

from collections.abc import Iterable

from gamehub.lobby.identity.players import Player, Session
from gamehub.lobby.rooms.ignores import ignores
from gamehub.lobby.tables.seats import Open, Reserved, Taken
from gamehub.lobby.tables.table import Table, TablePlan, Terms


def chosen_seat(plan: TablePlan) -> int | None:
    return next((n for n, seat in enumerate(plan.seats) if isinstance(seat, Reserved)), None)


def with_clock(tables: Iterable[Table], terms: Terms) -> list[Table]:
    """A quick way to rule out most of those that wait."""
    clock = terms.time_control
    return [table for table in tables if table.terms.time_control == clock]


def terms_fit(table: Table, plan: TablePlan, session: Session) -> bool:
    """The clock is the one asked for, or none. A size or an option that is left out can be any."""
    offered, asked = table.terms, plan.terms
    return (
        offered.game is asked.game
        and offered.time_control == asked.time_control
        and (offered.casual == asked.casual or _is_unrated_anyway(table, session))
        and asked.options.items() <= offered.options.items()
        and (len(table.seats) == len(plan.seats) or not plan.sized)
    )


def is_as_planned(table: Table, plan: TablePlan, session: Session) -> bool:
    """Whether the place that the player has or is offered there is what they now ask for."""
    player, wanted = session.player, chosen_seat(plan)
    places = None, table.seat_of(player), table.reservation(player.keys)
    same_access = table.private == plan.terms.private
    return same_access and wanted in places and terms_fit(table, plan, session)


def seat_for(table: Table, plan: TablePlan, session: Session) -> int | None:
    """Where a stranger with this plan could sit. Whoever has that seat is willing to move."""
    player, vacant, wanted = session.player, table.open_seat(), chosen_seat(plan)
    if (
        vacant is None
        or not table.open_to_all
        or plan.terms.private
        or table.needs_setup
        or table.number in player.tables
        or not terms_fit(table, plan, session)
        or len(table.present()) < len(table.players())
        or any(_estranged(player, other) for other in table.players())
        or any(other.engine != player.engine for other in table.players())
    ):
        return None
    if wanted is None:
        return vacant
    seat = table.seats[wanted] if wanted < len(table.seats) else None
    movable = isinstance(seat, Taken) and _can_move(table, seat.player)
    return wanted if isinstance(seat, Open) or movable else None


def is_unwanted_engine(table: Table, player: Player) -> bool:
    """A person who leaves a seat open expects a person."""
    invited = not table.open_to_all or table.has_place_for(player)
    return player.engine and not invited and not all(other.engine for other in table.players())


def _is_unrated_anyway(table: Table, session: Session) -> bool:
    """A guest makes it so. But while a table waits, they could register or leave."""
    if table.terms.casual and (session.player.account is None or session.capabilities.casual_only):
        return True
    vacant = sum(isinstance(seat, Open | Reserved) for seat in table.seats)
    starts = vacant == 1 and table.starts_when_full and table.number not in session.player.tables
    return starts and any(each.account is None for each in (session.player, *table.players()))


def _can_move(table: Table, player: Player) -> bool:
    sessions = table.sessions_of(player)
    willing = any(key in table.any_seat for key in player.keys)
    return willing and all(session.capabilities.changes_seat for session in sessions)


def _estranged(one: Player, other: Player) -> bool:
    return ignores(one, other.known_as) or ignores(other, one.known_as)
