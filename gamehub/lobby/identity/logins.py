"""The ways in and out: who a new session is, and how an open one becomes someone else."""

from msgspec import Struct
from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Info, Topic
from gamehub.lobby.identity.accounts import Accounts, check_password
from gamehub.lobby.identity.clients import IClient
from gamehub.lobby.identity.names import check_name
from gamehub.lobby.identity.players import Player, Session, Welcomed
from gamehub.lobby.identity.records import Account, account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.identity.sessions import Sessions
from gamehub.lobby.identity.tokens import LoginTokens, guest_key, new_secret
from gamehub.lobby.limits import Allowance, Limits, Origin, Throttle


class Access(Struct, frozen=True, forbid_unknown_fields=True):
    """The config's ``[access]``."""

    guests: bool = True
    registration: bool = True


class Logins:
    """A door cancels a login whose connection has gone, so that no session is opened for it."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        access: Access,
        players: Registry,
        sessions: Sessions,
        accounts: Accounts,
        tokens: LoginTokens,
        sanctions: Sanctions,
    ) -> None:
        self.access = access
        self._limits = limits
        self._players = players
        self._sessions = sessions
        self._accounts = accounts
        self._tokens = tokens
        self._sanctions = sanctions
        self._renames = Allowance(clock, "You are changing your name too often.")
        self._registrations = Throttle(clock, "Too many new accounts from your address.")

    def guest(self, client: IClient, name: str | None = None, secret: str | None = None) -> Session:
        """With the secret of a guest whom the hub still holds, this is that guest, by any name."""
        secret = secret if secret is not None and self._tokens.is_good(secret) else None
        keys = () if secret is None else (guest_key(secret),)
        self._sanctions.check_not_banned(client.origin, keys=keys)
        if secret is not None and (player := self._players.by_secret(secret)) is not None:
            self._check_may_return(client.origin, player)
            player.secret = secret
            return self._sessions.open(client, player)
        if name is not None and self._may_be_returning(client, name):
            return self._sessions.open(client, _claimant(name))
        if name is not None:
            self._check_guest_name(name, client.origin)
        else:
            name = self._players.new_guest_name()
        if not self.access.guests:
            why = Info(Topic.LOGIN_NEEDED, "This hub takes no guests. Use /login NAME PASSWORD.")
            return self._sessions.open(client, Player(new_secret(), name, not_admitted=why))
        return self._sessions.open(client, self._players.add_guest(name, secret))

    async def log_in(self, client: IClient, name: str, password: str) -> Session:
        account = await self._accounts.authenticate(client.origin, name, password)
        return self._sessions.open(client, self._spelled(account, name), login=new_secret())

    def log_in_by_token(self, client: IClient, name: str, token: str) -> Session:
        account = self._accounts.get(name)
        self._sanctions.check_not_banned(client.origin, name)
        login = self._tokens.verify(account, token)
        return self._sessions.open(client, self._players.for_account(account), login=login)

    def take_up(self, client: IClient, key: str, heard_up_to: int | None = None) -> Session | None:
        """Carry on where the session with this key was. None if it is no longer held."""
        if (previous := self._sessions.find(key)) is None or not previous.player.admitted:
            return None
        self._check_may_return(client.origin, previous.player)
        return self._sessions.open(client, previous.player, previous, previous.login, heard_up_to)

    async def register(self, client: IClient, name: str, password: str) -> Session:
        account = self._accounts.add(
            name, await self._new_hash(client.origin, name, password), None
        )
        return self._sessions.open(client, self._players.for_account(account), login=new_secret())

    def token_for(self, session: Session) -> str | None:
        """With this, `log_in_by_token` needs no password. None for a guest."""
        account, login = session.player.account, session.login
        return None if account is None or login is None else self._tokens.issue(account, login)

    def log_out(self, session: Session) -> None:
        """End all the sessions that came in by the same proof as this one, and the proof too."""
        player = session.player
        if player.account is not None and session.login is not None:
            self._tokens.revoke(player.account, session.login)
        elif player.tables:  # These will yet have a result to show to whoever has the secret.
            self._tokens.revoke_guest(player.key)
        alike = [each for each in player.sessions + player.held if each.login == session.login]
        self._sessions.dismiss(alike, Refused(Cause.LOGGED_OUT, "You have logged out."))
        if player.account is None:
            for listener in self._sessions.listeners:
                listener.guest_left(player)

    def rename(self, session: Session, name: str) -> None:
        """Under a name other than its own, an account's session becomes a guest's."""
        player = session.player
        if name.lower() == player.name.lower() and player.admitted:
            return
        self._check_may_switch(session)
        self._check_guest_name(name, session.origin)
        rates = self._limits.chat, self._limits.chat_per_address
        self._renames.take(player.key, session.origin, *rates)
        if player.admitted and player.account is None:
            self._sessions.rename(player, name)
        else:
            guest = self._players.add_guest(name)
            guest.aliases = player.known_as if player.admitted else ()
            self._switch(session, guest)

    def give_name(self, session: Session, name: str) -> None:
        """Like `rename`, for a client that comes in nameless: it may be a guest coming back."""
        if self._may_be_returning(session.client, name) and not session.player.tables:
            self._check_may_switch(session)
            self._switch(session, _claimant(name))
        else:
            self.rename(session, name)

    async def switch_account(self, session: Session, name: str, password: str) -> None:
        self._check_may_become(session, name)
        account = await self._accounts.authenticate(session.origin, name, password)
        if not session.closed:
            self._check_may_become(session, name)
            self._switch(session, self._spelled(account, name))

    def resume(self, session: Session, secret: str, keep_name: bool = False) -> None:
        """Become the guest whose secret this is. With `keep_name`, they take the session's name."""
        if (player := self._players.by_secret(secret)) is None or not self._tokens.is_good(secret):
            raise Refused(Cause.NO_TABLE, "No game is waiting for that token.")
        before = session.player
        if player is before:
            return
        if keep_name and before.account is not None:
            raise Refused(Cause.CANNOT_FOLLOW, "That game is a guest's. Come back as a guest.")
        self._check_may_switch(session)
        self._check_may_return(session.origin, player)
        player.secret = secret
        self._switch(session, player)
        name_is_free = self._players.find(before.name) in (None, player)
        if keep_name and name_is_free and before.name != player.name:
            self._sessions.rename(player, before.name)

    async def sign_up(self, session: Session, name: str, password: str) -> None:
        """A guest who registers stays the same player, in all their sessions."""
        self._check_may_switch(session)
        password_hash = await self._new_hash(session.origin, name, password, session.player)
        if session.closed:
            return
        self._check_may_switch(session)
        player = session.player
        account = self._accounts.add(name, password_hash, player)
        if player.account is not None or not player.admitted:
            self._switch(session, self._players.for_account(account))
            return
        self._sessions.set_account(player, account, new_secret())
        if player.name == name:
            player.notify(Welcomed(player))
        else:
            self._sessions.rename(player, name)

    async def set_password(self, account: Account, password: str, by: Session | None) -> None:
        """Every other session ends, but no game is lost: its seat waits for the next login."""
        origin = None if by is None else by.origin
        self._accounts.set_password_hash(account, await self._accounts.hash(origin, password))
        if (player := self._players.by_key(account_key(account.id))) is not None:
            others = [each for each in player.sessions + player.held if each is not by]
            reason = Refused(Cause.LOGGED_OUT, "Your password was changed. Log in again.")
            self._sessions.dismiss(others, reason, hold=True)
            self._sessions.renew_keys(player)
            player.notify(Welcomed(player))

    def unregister(self, session: Session) -> None:
        """The caller has had the password. This session stays, as a guest, if guests may."""
        player = session.player
        if player.account is None:
            raise Refused(Cause.NOT_LOGGED_IN, "You are not logged in to an account.")
        for listener in self._sessions.listeners:
            listener.check_may_unregister(player)
        self._accounts.delete(player.account)
        stays = session if self.access.guests else None
        others = [each for each in player.sessions + player.held if each is not stays]
        self._sessions.dismiss(others, Refused(Cause.LOGGED_OUT, "Your account is deleted."))
        if not session.closed:
            self._sessions.set_account(player, None, None)
            player.notify(Welcomed(player))

    def _switch(self, session: Session, player: Player) -> None:
        """A login that no session is left to log out of is revoked now."""
        before, login = session.player, session.login
        if player is before:
            self._sessions.switch(session, player, login)
            return
        self._sessions.switch(session, player, None if player.account is None else new_secret())
        in_use = any(each.login == login for each in before.sessions + before.held)
        if before.account and login is not None and session.key is not None and not in_use:
            self._tokens.revoke(before.account, login)

    def _may_be_returning(self, client: IClient, name: str) -> bool:
        """Some clients must give a name before they can show that it is theirs."""
        holder = self._players.find(name)
        return (
            holder is not None
            and holder.account is None
            and not (holder.sessions or client.capabilities.keeps_secret)
            and not any(held.capabilities.keeps_secret for held in holder.held)
        )

    def _spelled(self, account: Account, typed: str) -> Player:
        """Some clients know themselves only by their name as it was typed."""
        player = self._players.for_account(account)
        if typed != player.name and typed.lower() == player.name.lower():
            self._sessions.rename(player, typed)
        return player

    async def _new_hash(
        self, origin: Origin, name: str, password: str, player: Player | None = None
    ) -> str:
        if not self.access.registration:
            raise Refused(Cause.NOT_ALLOWED, "Accounts on this hub are made by its operator.")
        self._sanctions.check_not_banned(origin, name)
        self._accounts.check_unclaimed(name, player)
        check_password(password)
        # Checked first and counted afterwards, so that a busy hub uses up nobody's allowance.
        self._registrations.take(origin.site, self._limits.registrations, origin, cost=0)
        password_hash = await self._accounts.hash(origin, password)
        self._registrations.take(origin.site, self._limits.registrations, origin)
        self._sanctions.check_not_banned(origin, name)
        return password_hash

    def _check_guest_name(self, name: str, origin: Origin) -> None:
        """Refuse a name that cannot be had without a password."""
        check_name(name)
        self._sanctions.check_not_banned(origin, name)
        if self._accounts.find(name) is not None:
            raise Refused(
                Cause.NAME_REGISTERED,
                f"The name {name}, or one like it, is registered. Log in with its password.",
            )
        if not self.access.guests:
            raise Refused(Cause.NOT_ALLOWED, "This hub takes no guests. Log in with a password.")
        if self._players.find(name) is not None:
            raise Refused(Cause.NAME_IN_USE, f"The name {name} is in use.")

    def _check_may_return(self, origin: Origin, player: Player) -> None:
        self._sanctions.check_not_banned(origin, player.name, player.known_as)

    def _check_may_become(self, session: Session, name: str) -> None:
        if name.lower() != session.player.name.lower():
            self._check_may_switch(session)

    def _check_may_switch(self, session: Session) -> None:
        for listener in self._sessions.listeners:
            listener.check_may_switch(session.player)
        self._sanctions.check_not_muted(session)


def _claimant(name: str) -> Player:
    why = (
        f"The name {name} is held for a guest in mid-game. If that is you, send /resume TOKEN. "
        "If not, take another name."
    )
    return Player(new_secret(), name, not_admitted=Info(Topic.NAME_HELD, why))
