"""One's own games."""

from gamehub.commands.command import Command, answer, table_number
from gamehub.lobby import DAY, Lobby, Player, Session, Table, describe_table


def games(lobby: Lobby, session: Session) -> None:
    player = session.player
    lines = [_summary(table, player) for table in lobby.tables.games_of(player)]
    lines += (
        f"table {record.table} ({record.game}, set aside until the hub can play it again)"
        for record in lobby.restoring.set_aside_for(player)
    )
    answer(session, lines or ["You have no games."])


def go(lobby: Lobby, session: Session, table: str | None = None) -> None:
    number = table_number(table)
    lobby.seating.go(session, None if number is None else lobby.tables.get(number, session.player))


def resign(lobby: Lobby, session: Session, table: str | None = None) -> None:
    match, seat = lobby.tables.require_match(session, table_number(table))
    match.resign(seat)


def draw(lobby: Lobby, session: Session, table: str | None = None) -> None:
    match, seat = lobby.tables.require_match(session, table_number(table))
    match.offer_draw(seat)


def takeback(lobby: Lobby, session: Session) -> None:
    match, seat = lobby.tables.require_match(session)
    match.ask_takeback(seat)


def _summary(table: Table, player: Player) -> str:
    text, match = describe_table(table), table.match
    if match is None or (turn := match.turn) is None:
        return text
    text += " - your move" if table.awaits(player) else f" - {match.names[turn]} to move"
    if match.clocks is not None and table.terms.correspondence:
        days, rest = divmod(round(match.clocks.left(turn)), DAY)
        text += f", {days}d {rest // 3600}h {rest % 3600 // 60}m left"
    return text


COMMANDS = (
    Command("games", "List your games, those that await your move first.", games),
    Command("go [TABLE]", "Go to another of your games, or to none. You keep your seats.", go),
    Command("resign [TABLE]", "Give the game up.", resign),
    Command("draw [TABLE]", "Offer a draw, or accept one.", draw),
    Command(
        "takeback", "Ask to take your last move back, or agree. Not in a rated game.", takeback
    ),
)
