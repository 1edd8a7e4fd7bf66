"""A private key and its certificates: reading them, describing them, and making the hub's own."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import Self

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID
from OpenSSL import SSL
from OpenSSL.crypto import X509, PKey
from twisted.internet.ssl import CertificateOptions

from gamehub.net.tls import fingerprint

SELF_SIGNED_LIFETIME = timedelta(days=30 * 365)


class Unusable(Exception):
    """The message says why, for the operator."""


@dataclass(frozen=True, slots=True)
class PemFiles:
    key: Path
    chain: tuple[Path, ...]
    """The hub's certificate comes first, and then any intermediates."""

    def read(self) -> tuple[bytes, ...]:
        try:
            return tuple(path.read_bytes() for path in (self.key, *self.chain))
        except OSError as error:
            raise Unusable(f"{error.filename}: {error.strerror}") from None


@dataclass(frozen=True, slots=True)
class Credentials:
    options: CertificateOptions
    chain: list[x509.Certificate]

    @classmethod
    def parse(cls, key_pem: bytes, *chain_pems: bytes) -> Self:
        try:
            key = serialization.load_pem_private_key(key_pem, password=None)
            found = (each for pem in chain_pems for each in x509.load_pem_x509_certificates(pem))
            chain = list(dict.fromkeys(found))  # fullchain.pem and chain.pem may both be named.
            leaf, *intermediates = map(X509.from_cryptography, chain)
            options = CertificateOptions(
                PKey.from_cryptography_key(key),  # type: ignore[arg-type]
                leaf,
                extraCertChain=intermediates,
            )
            options.getContext()  # Checks that the key is the certificate's.
        except (ValueError, TypeError, UnsupportedAlgorithm, SSL.Error):
            raise Unusable(
                "it needs a private key and the matching certificate, in PEM form"
                " and with no passphrase"
            ) from None
        return cls(options, chain)

    def __str__(self) -> str:
        leaf = self.chain[0]
        return (
            f"for {', '.join(_names(leaf))}, until {leaf.not_valid_after_utc:%Y-%m-%d}, "
            f"in a chain of {len(self.chain)}, with the fingerprint {fingerprint(leaf)}"
        )

    def date_fault(self) -> str | None:
        leaf, now = self.chain[0], datetime.now(UTC)
        if now > leaf.not_valid_after_utc:
            return f"it expired on {leaf.not_valid_after_utc:%Y-%m-%d}"
        if now < leaf.not_valid_before_utc:
            return f"it is not valid until {leaf.not_valid_before_utc:%Y-%m-%d %H:%M} UTC"
        return None


def self_signed() -> bytes:
    """A new key and its certificate. The hub cannot know its public name, and pins need none."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=gamehub")
    start = datetime.now(UTC) - timedelta(days=1)
    hosts = [x509.DNSName("localhost"), x509.IPAddress(ip_address("127.0.0.1"))]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + SELF_SIGNED_LIFETIME)
        .add_extension(x509.SubjectAlternativeName(hosts), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)


def _names(certificate: x509.Certificate) -> list[str]:
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName)
    except x509.ExtensionNotFound:
        return [certificate.subject.rfc4514_string()]
    return [str(name.value) for name in names.value]
