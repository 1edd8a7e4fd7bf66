"""Device tokens, which OWASP calls device cookies.

One shows that a device has been logged in to an account. It opens nothing, but the device's wrong
passwords are then counted apart from its address's, so that no stranger can lock it out. A new
password ends them all, or whoever had the old one could use up the tries that the devices share.
"""

import hmac
from collections.abc import Sequence
from dataclasses import replace

from gamehub.lobby.identity.records import Account, IIdentityStore
from gamehub.lobby.identity.tokens import new_secret
from gamehub.lobby.limits import Origin

MAX_DEVICE_TOKENS = 16
"""That a client may show: one for each account that it has used."""
_MAX_LENGTH = 128


def with_device_tokens(origin: Origin, tokens: Sequence[str]) -> Origin:
    """Only so many are kept, and none that is too long to be genuine."""
    plausible = (token for token in tokens[:MAX_DEVICE_TOKENS] if len(token) <= _MAX_LENGTH)
    return replace(origin, device_tokens=tuple(filter(str.isascii, plausible)))


class DeviceTokens:
    """A token is signed, not stored. It reads ``NONCE.SIGNATURE``, and so names no account."""

    def __init__(self, store: IIdentityStore) -> None:
        self._store = store

    def shown(self, origin: Origin, account: Account) -> str | None:
        """The one for this account, among those that the client has shown."""
        for token in origin.device_tokens:
            if hmac.compare_digest(token, self._signed(account, token.partition(".")[0])):
                return token
        return None

    def issue(self, origin: Origin, account: Account) -> str:
        return self.shown(origin, account) or self._signed(account, new_secret())

    def _signed(self, account: Account, nonce: str) -> str:
        claim = f"device {account.id} {account.password_hash} {nonce}".encode()
        return f"{nonce}.{hmac.digest(self._store.signing_key(), claim, 'sha256').hex()}"
