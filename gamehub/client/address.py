"""Where a hub is, and whom to trust to vouch for it."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import IPv6Address
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509

CONNECT_SECONDS = 10


class ClientError(Exception):
    """The program cannot go on. The message is one line for the player."""


class Security(Enum):
    FIRST_USE = auto()
    """TLS, with a certificate that an authority vouches for, or the key that was first seen."""
    AUTHORITY = auto()
    PLAIN = auto()


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    security: Security = Security.FIRST_USE
    authorities: tuple[x509.Certificate, ...] = ()
    """If there are any, they are trusted in place of the system's."""
    fingerprint: str | None = None
    """If there is one, no other key will do."""

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def unreachable(self, why: str) -> ClientError:
        return ClientError(f"Cannot connect to {self}: {why.rstrip('.')}.")

    def untrusted(self, why: str) -> ClientError:
        hint = "" if self.authorities else " If the hub has its own CA, name that with --ca."
        return self.unreachable(f"its certificate is not trusted ({why.rstrip('.')}).{hint}")

    def not_a(self, door: str, may_lack_tls: bool = False) -> ClientError:
        why = f"it does not answer as a hub's {door} port"
        if self.security is Security.PLAIN:
            return self.unreachable(f"{why}, without TLS")
        hint = "The hub may be down"
        if may_lack_tls:
            hint = "A hub older than 0.2 needs --plain, which sends passwords in clear"
        return self.unreachable(f"{why}, with TLS. {hint}")


def parse_address(
    text: str,
    default_port: int,
    security: Security = Security.FIRST_USE,
    ca: str | None = None,
    fingerprint: str | None = None,
) -> Address:
    """From HOST or HOST:PORT. An IPv6 address needs brackets only before a port."""
    with suppress(ValueError):
        text = f"[{IPv6Address(text)}]"
    try:
        parts = urlsplit(f"//{text}")
        if not parts.hostname or parts.netloc != text or "@" in text or parts.port == 0:
            raise ValueError(text)
        host = parts.hostname.encode("idna").decode()
    except ValueError:
        raise ClientError("Give the hub as HOST, HOST:PORT or [IPv6]:PORT.") from None
    authorities = () if ca is None else _read_authorities(Path(ca))
    return Address(host, parts.port or default_port, security, authorities, fingerprint)


def _read_authorities(path: Path) -> tuple[x509.Certificate, ...]:
    try:
        return tuple(x509.load_pem_x509_certificates(path.read_bytes()))
    except OSError as error:
        raise ClientError(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError:
        raise ClientError(f"{path} holds no PEM certificate.") from None
