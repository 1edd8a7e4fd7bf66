"""An account's second password, for old clients that cannot encrypt or verify their link.

The hub generates it, so it cannot be guessed: it needs no slow hash and no limit on tries.
"""

import hmac
import secrets

from gamehub.lobby.identity.records import Account, IIdentityStore
from gamehub.lobby.storage import needs_storage

LENGTH = 16
"""GGZ's clients keep 16 bytes."""
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # It is copied by eye, so none look alike.


class ClientPasswords:
    def __init__(self, store: IIdentityStore) -> None:
        self._store = store

    def generate(self, account: Account) -> str:
        """It replaces any other."""
        password = "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))
        with needs_storage():
            self._store.set_client_password(account.id, _digest(account, password))
        return password

    def revoke(self, account: Account) -> None:
        with needs_storage():
            self._store.set_client_password(account.id, None)

    def verify(self, account: Account, password: str) -> bool:
        with needs_storage():
            stored = self._store.client_password(account.id)
        return hmac.compare_digest(stored or "", _digest(account, password))


def _digest(account: Account, password: str) -> str:
    """Keyed by the account's own password, so that changing that ends this one too."""
    key = account.password_hash.encode()
    return hmac.digest(key, password.encode(errors="replace"), "sha256").hex()
