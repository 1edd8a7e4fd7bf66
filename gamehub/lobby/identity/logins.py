"""The ways in and out: who a new session is, and how an open one becomes someone else."""

from contextlib import suppress

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import Info, Topic
from gamehub.lobby.identity.access import Access, require_safe_link
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.clients import IClient
from gamehub.lobby.identity.guest_blocks import marks_of
from gamehub.lobby.identity.names import check_name
from gamehub.lobby.identity.passwords import prepare_password, unquote_password
from gamehub.lobby.identity.players import Player, Session, Welcomed
from gamehub.lobby.identity.records import Account
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.identity.sanctions import Sanctions
from gamehub.lobby.identity.sessions import Sessions
from gamehub.lobby.identity.tokens import LoginTokens, guest_key, new_secret
from gamehub.lobby.limits import Allowance, Limits, Origin, Throttle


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
            self._check_guest_name(name, client, keys)
        else:
            name = self._players.new_guest_name()
        if (why := self._why_not_admitted(client, name, keys)) is not None:
            return self._sessions.open(client, Player(new_secret(), name, not_admitted=why))
        return self._sessions.open(client, self._players.add_guest(name, secret))

    async def authenticate(self, client: IClient, name: str, password: str) -> tuple[Account, bool]:
        """The account, and whether it was only its client password that was given."""
        accounts, origin, conceal = self._accounts, client.origin, not self.access.guests
        with accounts.failed_logins.logged(origin):
            account = accounts.claimed(origin, name, conceal)
        # A client that keeps secrets is no old one, and would be given a login token.
        old_client = not client.capabilities.keeps_secret
        if old_client and accounts.client_passwords.verify(account, unquote_password(password)):
            self._sanctions.check_not_banned(origin, account.name)
            return account, True
        return await accounts.authenticate(origin, name, password, conceal), False

    async def log_in(self, client: IClient, name: str, password: str) -> Session:
        account, restricted = await self.authenticate(client, name, password)
        player = self._spelled(account, name)
        return self._sessions.open(client, player, login=new_secret(), restricted=restricted)

    def log_in_by_token(self, client: IClient, name: str, token: str) -> Session:
        if client.origin.needs_tls:  # Anyone on the way may have read it.
            with suppress(Refused):
                exposed = self._accounts.get(name)
                self._tokens.revoke(exposed, self._tokens.verify(exposed, token))
        account = self._accounts.claimed(client.origin, name, conceal=not self.access.guests)
        login = self._tokens.verify(account, token)
        self._sanctions.check_not_banned(client.origin, account.name)
        return self._sessions.open(client, self._players.for_account(account), login=login)

    def take_up(self, client: IClient, key: str, heard_up_to: int | None = None) -> Session | None:
        """Carry on where the session with this key was. None if it is no longer held."""
        if (previous := self._sessions.find(key)) is None or not previous.player.admitted:
            return None
        if previous.player.account is not None:
            require_safe_link(client.origin)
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

    def device_token_for(self, session: Session) -> str | None:
        account = session.player.account
        if account is None or session.restricted:
            return None
        return self._accounts.devices.issue(session.origin, account)

    def log_out(self, session: Session) -> None:
        """End all the sessions that came in by the same proof as this one, and the proof too."""
        player = session.player
        if player.account is not None and session.login is not None:
            self._tokens.revoke(player.account, session.login)
        elif player.tables:  # These will yet have a result to show to whoever has the secret.
            self._tokens.revoke_guest(player.key)
        alike = [each for each in player.all_sessions if each.login == session.login]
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
        self._check_guest_name(name, session.client, marks_of(session))
        rates = self._limits.chat, self._limits.chat_per_address
        self._renames.take(player.key, session.origin, *rates)
        self._sanctions.blocks.rename(session, name)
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
        account, restricted = await self.authenticate(session.client, name, password)
        if not session.closed:
            self._check_may_become(session, name)
            self._switch(session, self._spelled(account, name), restricted)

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
        exposed = [each for each in player.all_sessions if each.origin.needs_tls]
        reason = Refused(Cause.TLS_REQUIRED, "You have registered. Log in over HTTPS.")
        self._sessions.dismiss(exposed, reason)
        self._sessions.set_account(player, account, new_secret())
        for listener in self._sessions.listeners:
            listener.registered(player)
        if player.name == name:
            player.notify(Welcomed(player))
        else:
            self._sessions.rename(player, name)

    def _switch(self, session: Session, player: Player, restricted: bool = False) -> None:
        """A login that no session is left to log out of is revoked now."""
        before, login = session.player, session.login
        if player is before:
            self._sessions.switch(session, player, login, restricted)
            return
        new_login = None if player.account is None else new_secret()
        self._sessions.switch(session, player, new_login, restricted)
        in_use = any(each.login == login for each in before.all_sessions)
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
            # Lise must not become lIse while there is an Ilse.
            allowed = self._accounts.look_alikes(account.name, account)
            if all(each in allowed for each in self._accounts.look_alikes(typed, account)):
                self._sessions.rename(player, typed)
        return player

    async def _new_hash(
        self, origin: Origin, name: str, password: str, player: Player | None = None
    ) -> str:
        require_safe_link(origin)
        if not self.access.registration:
            raise Refused(Cause.NOT_ALLOWED, "Accounts on this hub are made by its operator.")
        self._check_may_register(origin, name, player)
        self._accounts.check_unclaimed(name, player)
        prepare_password(password)
        # Checked first and counted afterwards, so that a busy hub uses up nobody's allowance.
        self._registrations.take(origin.site, self._limits.registrations, origin, cost=0)
        password_hash = await self._accounts.hash(origin, password)
        self._registrations.take(origin.site, self._limits.registrations, origin)
        self._check_may_register(origin, name, player)
        return password_hash

    def _check_may_register(self, origin: Origin, name: str, player: Player | None) -> None:
        self._sanctions.check_not_banned(origin, name)
        self._sanctions.blocks.check_may_register(origin, () if player is None else player.known_as)

    def _check_guest_name(self, name: str, client: IClient, marks: tuple[str, ...]) -> None:
        """Refuse a name that cannot be had without a password."""
        check_name(name)
        if not self.access.guests:
            # Any name may be a member's, and this is the cause for which clients ask a password.
            raise Refused(
                Cause.NAME_REGISTERED, "This hub takes no guests. Log in with a password."
            )
        self._sanctions.check_not_banned(client.origin, name)
        if (account := self._accounts.find(name)) is not None:
            like = (
                "" if account.name.lower() == name.lower() else f"looks like {account.name}, which "
            )
            raise Refused(
                Cause.NAME_REGISTERED,
                f"The name {name} {like}is registered. Log in with its password.",
            )
        self._sanctions.blocks.check_may_enter(client, name, marks)
        if self._players.find(name) is not None:
            raise Refused(Cause.NAME_IN_USE, f"The name {name} is in use.")

    def _why_not_admitted(self, client: IClient, name: str, keys: tuple[str, ...]) -> Info | None:
        if not self.access.guests:
            return Info(Topic.LOGIN_NEEDED, "This hub takes no guests. Use /login NAME PASSWORD.")
        try:
            self._sanctions.blocks.check_may_enter(client, name, keys)
        except Refused as refusal:
            # Other clients must come in nameless before a member can log in with them.
            if client.capabilities.keeps_secret or not client.capabilities.shows_text:
                raise
            return Info(Topic.LOGIN_NEEDED, f"{refusal.message} Use /login NAME PASSWORD.")
        return None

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
