"""The proofs that stand in for a password: a guest's secret, and an account's login token."""

import hmac
import re
import secrets
from collections import OrderedDict
from collections.abc import Callable
from hashlib import sha256

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.identity.records import Account, IIdentityStore
from gamehub.lobby.storage import GroupCommit

LOGIN_SECONDS = 30 * 24 * 3600

_SECRET = re.compile(r"[A-Za-z0-9_-]{16}")


def new_secret() -> str:
    """Short enough to serve as a password in GGZ's clients, which keep 16 bytes."""
    return secrets.token_urlsafe(12)


def is_secret(text: str) -> bool:
    return _SECRET.fullmatch(text) is not None


def guest_key(secret: str) -> str:
    """A digest, so that a copy of the database opens no seat."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]


class LoginTokens:
    """A token is signed, not stored. It ends when it expires, is revoked, or the password changes.

    It reads ``EXPIRY-LOGIN.SIGNATURE``. Renewing one keeps its login, which is what is revoked.
    """

    def __init__(
        self, store: IIdentityStore, commit: GroupCommit, wall_time: Callable[[], float]
    ) -> None:
        self._store = store
        self._commit = commit
        self._wall_time = wall_time
        self._revoked: OrderedDict[str, float] = OrderedDict()
        """Each with a time by which it no longer matters, earliest first."""

    def load(self) -> None:
        now = self._wall_time()
        self._revoked = OrderedDict.fromkeys(self._store.revoked_logins(now), now + LOGIN_SECONDS)

    def issue(self, account: Account, login: str) -> str:
        return self._signed(account, f"{int(self._wall_time()) + LOGIN_SECONDS}-{login}")

    def verify(self, account: Account, token: str) -> str:
        """Returns its login. Nobody can guess a token, so tries are free."""
        stamp = token.partition(".")[0]
        expiry, _, login = stamp.partition("-")
        genuine = token.isascii() and hmac.compare_digest(token, self._signed(account, stamp))
        if not genuine or int(expiry) <= self._wall_time() or _of(account, login) in self._revoked:
            raise Refused(Cause.NOT_LOGGED_IN, "Your session has ended. Log in again.")
        return login

    def revoke(self, account: Account, login: str) -> None:
        self._revoke(_of(account, login))

    def revoke_guest(self, key: str) -> None:
        self._revoke(key)

    def is_good(self, secret: str) -> bool:
        """Whether a guest may come in with it."""
        return is_secret(secret) and guest_key(secret) not in self._revoked

    def _revoke(self, proof: str) -> None:
        now, revoked = self._wall_time(), self._revoked
        revoked[proof] = now + LOGIN_SECONDS
        while next(iter(revoked.values())) <= now:
            revoked.popitem(last=False)
        self._store.revoke_login(proof, now, now + LOGIN_SECONDS)
        self._commit.written()

    def _signed(self, account: Account, stamp: str) -> str:
        claim = f"session {account.id} {account.password_hash} {stamp}".encode()
        return f"{stamp}.{hmac.digest(self._store.signing_key(), claim, 'sha256').hex()}"


def _of(account: Account, login: str) -> str:
    return f"{account.id} {login}"
