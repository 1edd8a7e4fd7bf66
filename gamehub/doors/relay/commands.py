"""The one command that differs here."""

from functools import partial

from gamehub.commands import Commands
from gamehub.commands.command import Handler
from gamehub.lobby import OPEN, Lobby, Session, TablePlan, Terms


def for_relay(commands: Commands) -> Commands:
    return commands.overriding(play=partial(_play, commands.by_name["play"].run))


def _play(run: Handler, lobby: Lobby, session: Session, name: str, words: str = "") -> None:
    """With no terms, whoever opens the table is White, like a silent client."""
    if words:
        run(lobby, session, name, words)
    else:
        game = lobby.rooms.find_game(name)
        lobby.seating.play(session, TablePlan(Terms(game), [OPEN] * game.seat_counts[0]))
