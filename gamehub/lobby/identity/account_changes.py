"""Changing an account's passwords or deleting it, and ending the sessions that this outdates."""

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.players import Player, Session, Welcomed
from gamehub.lobby.identity.records import Account, account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sessions import Sessions


class AccountChanges:
    def __init__(self, players: Registry, sessions: Sessions, accounts: Accounts) -> None:
        self._players = players
        self._sessions = sessions
        self._accounts = accounts

    async def set_password(self, account: Account, password: str, by: Session | None) -> None:
        """Every other session ends, but no game is lost: its seat waits for the next login."""
        origin = None if by is None else by.origin
        self._accounts.set_password_hash(account, await self._accounts.hash(origin, password))
        if (player := self._players.by_key(account_key(account.id))) is not None:
            others = [each for each in player.all_sessions if each is not by]
            reason = Refused(Cause.LOGGED_OUT, "Your password was changed. Log in again.")
            self._sessions.dismiss(others, reason, hold=True)
            self._sessions.renew_keys(player)
            player.notify(Welcomed(player))

    def new_client_password(self, session: Session) -> str:
        password = self._accounts.client_passwords.generate(session.own_account())
        self._end_restricted_sessions(session.player)
        return password

    def revoke_client_password(self, session: Session) -> None:
        self._accounts.client_passwords.revoke(session.own_account())
        self._end_restricted_sessions(session.player)

    def unregister(self, session: Session, stay_as_guest: bool) -> None:
        """The caller has checked the password. A session that closed meanwhile deletes nothing."""
        if session.closed:
            return
        player, account = session.player, session.own_account()
        for listener in self._sessions.listeners:
            listener.check_may_unregister(player)
        self._accounts.delete(account)
        stays = session if stay_as_guest else None
        others = [each for each in player.all_sessions if each is not stays]
        self._sessions.dismiss(others, Refused(Cause.LOGGED_OUT, "Your account is deleted."))
        for listener in self._sessions.listeners:
            listener.unregistering(player)
        if stay_as_guest:
            self._sessions.set_account(player, None, None)
            player.notify(Welcomed(player))

    def _end_restricted_sessions(self, player: Player) -> None:
        restricted = [each for each in player.all_sessions if each.restricted]
        reason = Refused(Cause.LOGGED_OUT, "Your client password was replaced or revoked.")
        self._sessions.dismiss(restricted, reason, hold=True)
