"""How a game is played."""

from collections.abc import Iterator

from gamehub.commands.command import Command, answer
from gamehub.games.interface import IGame, IRules
from gamehub.lobby import Lobby, Session


def rules(lobby: Lobby, session: Session, name: str = "") -> None:
    here = None if name else _game_here(lobby, session)
    answer(session, _lines(here or lobby.rooms.find_game(name.replace(" ", ""))))


def _game_here(lobby: Lobby, session: Session) -> IGame | None:
    place = lobby.tables.current(session) or lobby.rooms.of(session)
    return None if place is None else place.game


def _lines(game: IGame) -> Iterator[str]:
    yield f"{game.title}: {game.description}"
    if (written := IRules(game, None)) is None:
        yield "That is all that this game says of its rules."
        return
    for section in written.rules:
        for index, paragraph in enumerate(section.paragraphs):
            yield paragraph if index else f"{section.title}: {paragraph}"


COMMANDS = (Command("rules [GAME...]", "Explain how a game is played.", rules),)
