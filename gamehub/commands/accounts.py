"""Having an account."""

from gamehub.commands.command import Command, Who
from gamehub.lobby import (
    Account,
    Cause,
    Lobby,
    Refused,
    Session,
    Topic,
    new_password,
    split_passwords,
)


async def register(lobby: Lobby, session: Session, name: str, password: str) -> None:
    await lobby.logins.sign_up(session, name, new_password(password))
    session.inform(Topic.REGISTERED, f"The name {name} is registered to you.")


async def login(lobby: Lobby, session: Session, name: str, password: str) -> None:
    await lobby.logins.switch_account(session, name, password)
    session.inform(Topic.LOGGED_IN, f"You are logged in as {session.player.name}.")


async def change_password(lobby: Lobby, session: Session, old: str, new: str) -> None:
    new = new_password(new)
    account = await _own_account(lobby, session, old)
    await lobby.account_changes.set_password(account, new, session)
    session.inform(Topic.PASSWORD_CHANGED, "Your password is changed.")


async def unregister(lobby: Lobby, session: Session, password: str) -> None:
    await _own_account(lobby, session, password)
    lobby.account_changes.unregister(session, stay_as_guest=lobby.logins.access.guests)
    session.inform(Topic.ACCOUNT_DELETED, "Your account is deleted. You are now a guest.")


def client_password(lobby: Lobby, session: Session, action: str) -> None:
    if action.lower() == "new":
        password = lobby.account_changes.new_client_password(session)
        text = f"Your password for old clients is shown only this once: {password}"
        session.inform(Topic.CLIENT_PASSWORD, text)
    elif action.lower() == "off":
        lobby.account_changes.revoke_client_password(session)
        session.inform(Topic.DONE, "You now have no password for old clients.")
    else:
        raise Refused(Cause.BAD_REQUEST, "Usage: /client-password new|off")


def resume(lobby: Lobby, session: Session, token: str) -> None:
    lobby.logins.resume(session, token)


async def _own_account(lobby: Lobby, session: Session, password: str) -> Account:
    return await lobby.accounts.authenticate(session.origin, session.own_account().name, password)


COMMANDS = (
    Command("register NAME PASSWORD...", "Make an account, and log in.", register, Who.ANYONE),
    Command("login NAME PASSWORD...", "Log in to your account.", login, Who.ANYONE, urgent=True),
    Command(
        "resume TOKEN",
        "Return to a game that you began as a guest.",
        resume,
        Who.ANYONE,
        urgent=True,
    ),
    Command("password OLD NEW", "Change your password.", change_password, split=split_passwords),
    Command(
        "client-password new|off",
        "Make or revoke a password for old clients, which can only play and chat.",
        client_password,
    ),
    Command("unregister PASSWORD...", "Delete your account and its ratings.", unregister),
)
