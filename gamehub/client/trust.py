"""Whether the other end of a TLS connection is the hub that the player meant."""

from contextlib import suppress
from ipaddress import ip_address

from cryptography import x509
from service_identity import CertificateError, VerificationError
from service_identity.cryptography import verify_certificate_hostname, verify_certificate_ip_address

from gamehub.client.address import Address, ClientError, Security
from gamehub.client.known_hubs import known_hubs_path, recall, remember
from gamehub.net.tls import fingerprint


class KeyChanged(ClientError):
    """Not to be retried: the player must decide."""

    def __init__(self, address: Address, expected: str, found: str) -> None:
        super().__init__(
            f"WARNING: THE KEY OF {address} HAS CHANGED. Someone may be posing as the hub, so "
            f"nothing was sent. Expected {expected}, but found {found}. If the hub's operator "
            f"confirms the new key, connect once with --fingerprint {found}"
        )


def check(address: Address, certificate: x509.Certificate, chain_is_valid: bool) -> str | None:
    """Raises `ClientError` unless the hub is trusted. Returns any news for the player."""
    found = fingerprint(certificate)
    vouched = chain_is_valid and _is_for(certificate, address.host)
    if address.security is Security.AUTHORITY and not vouched:
        if chain_is_valid:
            raise address.unreachable(f"its certificate is not for {address.host}")
        raise address.untrusted("unknown issuer, or out of date")
    known = recall(address)
    expected = address.fingerprint or (None if vouched else known)
    if expected not in (None, found):
        raise KeyChanged(address, str(expected), found)
    if found == known:
        return None
    # Even if it is vouched for, or an impostor's own certificate would later count as a first use.
    try:
        remember(address, found)
    except OSError as error:
        if vouched or expected:
            return None
        raise address.unreachable(
            f"its key cannot be kept in {known_hubs_path()} ({error.strerror}). "
            f"To go on without that, add --fingerprint {found}"
        ) from None
    if vouched or expected:
        return None
    return f"This is your first visit to {address}. Its key, {found}, is trusted from now on."


def expects_tls(address: Address) -> bool:
    """Whether the player has insisted on TLS, or may have used it with this hub before."""
    if address.security is Security.AUTHORITY or address.fingerprint is not None:
        return True
    try:
        return recall(address) is not None
    except ClientError:
        return True


def is_ip_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False


def _is_for(certificate: x509.Certificate, host: str) -> bool:
    verify = verify_certificate_ip_address if is_ip_address(host) else verify_certificate_hostname
    try:
        verify(certificate, host)
    except (CertificateError, VerificationError, ValueError):
        return False
    return True
