"""Having an account."""

from gamehub.commands.command import Command, Who
from gamehub.lobby import Account, Cause, Lobby, Refused, Session, Topic


async def register(lobby: Lobby, session: Session, name: str, password: str) -> None:
    await lobby.logins.sign_up(session, name, password)
    session.inform(Topic.REGISTERED, f"The name {name} is registered to you.")


async def login(lobby: Lobby, session: Session, name: str, password: str) -> None:
    await lobby.logins.switch_account(session, name, password)
    session.inform(Topic.LOGGED_IN, f"You are logged in as {session.player.name}.")


async def change_password(lobby: Lobby, session: Session, old: str, new: str) -> None:
    await lobby.logins.set_password(await _own_account(lobby, session, old), new, session)
    session.inform(Topic.PASSWORD_CHANGED, "Your password is changed.")


async def unregister(lobby: Lobby, session: Session, password: str) -> None:
    await _own_account(lobby, session, password)
    lobby.logins.unregister(session)
    session.inform(Topic.ACCOUNT_DELETED, "Your account is deleted. You are now a guest.")


def resume(lobby: Lobby, session: Session, token: str) -> None:
    lobby.logins.resume(session, token)


async def _own_account(lobby: Lobby, session: Session, password: str) -> Account:
    if (account := session.player.account) is None:
        raise Refused(Cause.NOT_LOGGED_IN, "You are not logged in to an account.")
    return await lobby.accounts.authenticate(session.origin, account.name, password)


COMMANDS = (
    Command("register NAME PASSWORD", "Make an account, and log in.", register, Who.ANYONE),
    Command("login NAME PASSWORD", "Log in to your account.", login, Who.ANYONE, urgent=True),
    Command(
        "resume TOKEN",
        "Return to a game that you began as a guest.",
        resume,
        Who.ANYONE,
        urgent=True,
    ),
    Command("password OLD NEW", "Change your password.", change_password),
    Command("unregister PASSWORD", "Delete your account and its ratings.", unregister),
)
