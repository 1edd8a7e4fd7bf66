"""The commands that differ here: only a client's own requests can change its name or its table."""

from collections.abc import Coroutine
from functools import partial
from typing import Any, NoReturn

from gamehub.commands import Commands
from gamehub.commands.command import Handler, table_number
from gamehub.lobby import Cause, Lobby, Refused, Session, Summoned


def for_ggz(commands: Commands) -> Commands:
    usual = commands.by_name
    return commands.overriding(
        play=_refuse,
        new=_refuse,
        watch=_refuse,
        go=_refuse,
        join=_join,
        leave=partial(_leave, usual["leave"].run),
        name=partial(_under_own_name, usual["name"].run),
        login=partial(_under_own_name, usual["login"].run),
        register=partial(_under_own_name, usual["register"].run),
        resume=_resume,
    )


def require_no_table(session: Session) -> None:
    if session.table_number is not None:
        raise Refused(Cause.AT_TABLE, f"First leave table {session.table_number}.")


def _refuse(*_: object) -> NoReturn:
    raise Refused(
        Cause.CANNOT_FOLLOW,
        "Your client runs the game program itself, so use its own launch, join and leave.",
    )


def _join(lobby: Lobby, session: Session, token: str) -> None:
    """A token puts its table in the client's list."""
    if token.isdecimal():
        _refuse()
    session.notify(Summoned(lobby.tables.resolve(token, session.player)))


def _leave(
    run: Handler, lobby: Lobby, session: Session, table: str | None = None
) -> Coroutine[Any, Any, None] | None:
    """The client has no control for giving up a seat at a table that it is not at."""
    if table_number(table) in (None, session.table_number):
        _refuse()
    return run(lobby, session, table)


def _under_own_name(
    run: Handler, lobby: Lobby, session: Session, name: str | None = None, *rest: str
) -> Coroutine[Any, Any, None] | None:
    own = session.player.name
    if name is not None and name.lower() != own.lower():
        raise Refused(Cause.CANNOT_FOLLOW, "Your client must reconnect to change names.")
    return run(lobby, session, own, *rest)


def _resume(lobby: Lobby, session: Session, token: str) -> None:
    require_no_table(session)
    lobby.logins.resume(session, token, keep_name=True)
