"""One's own games."""

from collections.abc import Callable

from gamehub.commands.command import Command, answer, table_number
from gamehub.lobby import DAY, Lobby, Match, Player, Session, Table, describe_table
from gamehub.lobby import match_requests as requests


def games(lobby: Lobby, session: Session) -> None:
    player = session.player
    lines = [_summary(table, player) for table in lobby.tables.games_of(player)]
    lines += (
        f"table {number} ({game}, set aside until the hub can play it again)"
        for number, game in lobby.restoring.set_aside_for(player)
    )
    answer(session, lines or ["You have no games."])


def go(lobby: Lobby, session: Session, table: str | None = None) -> None:
    number = table_number(table)
    lobby.seating.go(session, None if number is None else lobby.tables.get(number, session.player))


def _request(usage: str, summary: str, request: Callable[[Match, int], None]) -> Command:
    def run(lobby: Lobby, session: Session, table: str | None = None) -> None:
        request(*lobby.tables.require_match(session, table_number(table)))

    return Command(f"{usage} [TABLE]", summary, run, urgent=True)


def _summary(table: Table, player: Player) -> str:
    text, match = describe_table(table), table.match
    if match is None or (turn := match.turn) is None:
        return text
    text += " - your move" if table.awaits(player) else f" - {match.names[turn]} to move"
    if match.clocks is not None and table.terms.correspondence:
        days, rest = divmod(round(match.clocks.left(turn)), DAY)
        parts = {"d": days, "h": rest // 3600, "m": rest % 3600 // 60}
        left = " ".join(f"{count}{unit}" for unit, count in parts.items() if count)
        text += f", {left or 'under a minute'} left"
    if match.draw_offers:
        text += f" - {match.names[match.draw_offers[0]]} offers a draw"
    return text


COMMANDS = (
    Command("games", "List your games, those that await your move first.", games),
    Command(
        "go [TABLE]", "Show another of your games, or none. You keep your seats.", go, urgent=True
    ),
    _request("resign", "Give the game up.", requests.resign),
    _request("abort", "Call the game off, until everyone has moved.", requests.abort),
    _request("draw", "Offer a draw, or accept one.", requests.offer_draw),
    _request("takeback", "Ask to undo your last move, in an unrated game.", requests.ask_takeback),
    _request("claim", "Start a countdown for an opponent who has stopped moving.", requests.claim),
)
