"""Ratings and past games."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from gamehub.commands.command import Command, answer, parse_number
from gamehub.games.interface import IExporter, IGame
from gamehub.lobby import Account, Cause, FinishedGame, Lobby, Player, Refused, Session, Standing

LEADERS_OF_EACH_GAME = 3
LEADERS_OF_ONE_GAME = 10


def stats(lobby: Lobby, session: Session, name: str | None = None) -> None:
    account = _account(lobby, session.player, name)
    lines = [f"{_name(s)} at {s.game}: {_score(s)}" for s in lobby.archive.standings(account)]
    answer(session, lines or [f"{account.name} has finished no rated game."])


def top(lobby: Lobby, session: Session, game: str | None = None) -> None:
    archive, rooms = lobby.archive, lobby.rooms
    if game is None:
        games, limit = list(rooms.games.values()), LEADERS_OF_EACH_GAME
    else:
        games, limit = [rooms.find_game(game)], LEADERS_OF_ONE_GAME
    boards = [archive.leaders(each, limit, engines) for engines in (False, True) for each in games]
    lines = [
        f"{standing.game} {_place(standing, place)} {_name(standing)}: {_score(standing)}"
        for board in boards
        for place, standing in enumerate(board, 1)
    ]
    answer(session, lines or ["Nobody has a rating yet. Games between accounts are rated."])


def history(
    lobby: Lobby, session: Session, name: str | None = None, before: str | None = None
) -> None:
    account = _account(lobby, session.player, name)
    page = lobby.archive.history(
        session.player, account, None if before is None else _game_id(before)
    )
    answer(
        session,
        [_summary(game, lobby.archive.rules_of(game)) for game in page.games]
        or ["There are no games to list."],
    )
    if page.older is not None:
        answer(session, [f"For older games: /history {account.name} {page.older}"])


async def export(lobby: Lobby, session: Session, game: str | None = None) -> None:
    game_id = lobby.archive.last_game_of(session.player) if game is None else _game_id(game)
    if game_id is None:
        raise Refused(Cause.BAD_REQUEST, "Give a game's number, from /history.")
    file = await lobby.archive.export(session.player, session.origin, game_id)
    answer(session, filter(None, file.text.splitlines()))


def _account(lobby: Lobby, player: Player, name: str | None) -> Account:
    if name is not None:
        return lobby.accounts.get(name)
    if player.account is None:
        raise Refused(Cause.NOT_LOGGED_IN, "A guest has no record. Give a name, or /register.")
    return player.account


def _game_id(word: str) -> int:
    return parse_number(word, "A game is given by its number, as /history lists it.")


def _name(standing: Standing) -> str:
    name = standing.name + " [engine]" * standing.engine
    return f"{name} ({standing.full_name})" if standing.full_name else name


def _place(standing: Standing, place: int) -> str:
    return "-" if standing.provisional else f"{place}."


def _score(standing: Standing) -> str:
    forfeits = f" ({standing.forfeits} by forfeit)" if standing.forfeits else ""
    provisional = " (provisional)" if standing.provisional else ""
    return (
        f"rating {standing.rating}{provisional}, "
        f"won {standing.wins}, lost {standing.losses}{forfeits}, drawn {standing.ties}"
    )


def _summary(game: FinishedGame, rules: IGame | None) -> str:
    record = game.record
    names = record.names
    facts = [record.game, f"{datetime.fromtimestamp(game.ended, UTC):%Y-%m-%d}"]
    if record.rated and game.result.decided:
        facts.append("rated")
    if record.private:
        facts.append("private")
    result = game.result.describe(names, rules)
    return f"Game {record.id} ({', '.join(facts)}): {' v '.join(names)}. {result}"


def export_commands(games: Iterable[IGame]) -> Iterator[Command]:
    """Each file format gives its name to a command."""
    for game in games:
        if (exporter := IExporter(game, None)) is not None:
            summary = f"Show a finished game of {game.title}: by default, the one just played."
            yield Command(f"{exporter.extension} [ID]", summary, export)


COMMANDS = (
    Command("stats [NAME]", "Show an account's ratings and results.", stats),
    Command("top [GAME]", "List the best players. An unsure rating ranks lower.", top),
    Command("history [NAME] [BEFORE_ID]", "List an account's games, newest first.", history),
)
