"""Telling a command from chat, and running it."""

from copy import copy
from dataclasses import replace
from typing import Self

from twisted.internet.defer import Deferred

from gamehub.commands import accounts, challenges, games, moderation, people, records, rules, tables
from gamehub.commands.command import Command, Handler, Who
from gamehub.commands.tournaments import TournamentCommand
from gamehub.lobby import (
    HUB,
    Allowance,
    Cause,
    Lobby,
    NothingAsked,
    Refused,
    Scope,
    Session,
    Topic,
    action_in,
    clean,
    first_word,
    require_moderator,
)
from gamehub.tournaments.core import Tournaments
from gamehub.tournaments.wording import describe_proposal


def _is_command(text: str) -> bool:
    """An action is chat, so that it goes to those for whom it was typed."""
    return text.startswith("/") and action_in(text) is None


class Commands:
    """Until a returned Deferred has fired, a door must hold back the session's next request."""

    def __init__(self, lobby: Lobby, tournaments: Tournaments) -> None:
        self._lobby = lobby
        self._tournaments = tournaments
        self._allowance = Allowance(lobby.clock, "Too many commands.")
        commands = (
            Command("help [COMMAND]", "List the commands, or explain one.", self._help, Who.ANYONE),
            *people.COMMANDS,
            *tables.COMMANDS,
            *challenges.COMMANDS,
            *games.COMMANDS,
            TournamentCommand(lobby, tournaments).command,
            *rules.COMMANDS,
            *accounts.COMMANDS,
            *records.COMMANDS,
            *records.export_commands(lobby.rooms.games.values()),
            *moderation.COMMANDS,
        )
        self.by_name = {command.name: command for command in commands}

    def overriding(self, **handlers: Handler) -> Self:
        """For a door on which these commands must do something else."""
        own = copy(self)
        changed = {name: replace(self.by_name[name], run=run) for name, run in handlers.items()}
        own.by_name = self.by_name | changed
        return own

    def say(self, session: Session, scope: Scope, text: str) -> Deferred[None] | None:
        """Chat in a room, at a table or to everyone; or, after a slash, run a command."""
        text = clean(text)
        if _is_command(text):
            return self._run(session, text)
        self._lobby.chat.say(session, scope, text)
        return None

    def say_here(self, session: Session, text: str) -> Deferred[None] | None:
        """Like `say`, at the session's table, or else in its room."""
        text = clean(text)
        if _is_command(text):
            return self._run(session, text)
        self._lobby.chat.say_here(session, text)
        return None

    def whisper(self, session: Session, name: str, text: str) -> Deferred[None] | None:
        """Like `say`. Whatever is whispered to the hub is a command."""
        text = clean(text)
        if _is_command(text) or name.lower() == HUB:
            return self._run(session, text)
        people.whisper(self._lobby, session, name, text)
        return None

    def _run(self, session: Session, line: str) -> Deferred[None] | None:
        (name, rest), limits = first_word(line), self._lobby.limits
        known = self.by_name.get(name.removeprefix("/").lower())
        shared = None if known is not None and known.urgent else limits.commands_per_address
        self._allowance.take(session.player.key, session.origin, limits.commands, shared)
        command = known or self._find(name)
        if command.who is not Who.ANYONE:
            session.require_admitted()
        if command.who is Who.MODERATORS:
            require_moderator(session)
        try:
            work = command.run(self._lobby, session, *command.arguments(rest))
        except NothingAsked as refusal:
            # It is not answered for them: an /accept meant for a lapsed offer could lose the game.
            if proposals := self._tournaments.directory.proposals_to(session.player):
                raise Refused(refusal.cause, describe_proposal(*proposals[-1])) from None
            raise
        return None if work is None else Deferred.fromCoroutine(work)

    def _find(self, name: str) -> Command:
        command = self.by_name.get(name.removeprefix("/").lower())
        if command is None:
            # Not repeated, since a mistyped line may hold a password.
            raise Refused(Cause.BAD_REQUEST, "There is no such command. Try /help.")
        return command

    def _help(self, lobby: Lobby, session: Session, name: str | None = None) -> None:
        for command in self.by_name.values() if name is None else [self._find(name)]:
            if command.who is not Who.MODERATORS or session.moderator or name is not None:
                session.inform(Topic.ANSWER, f"/{command.usage} - {command.summary}")
