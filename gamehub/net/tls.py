"""What the hub and its clients agree on, so that TLS can share a port with a plain protocol."""

from base64 import b64encode
from hashlib import sha256

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANDSHAKE_RECORD = b"\x16"
"""A TLS client's first byte. No door that takes TLS has a message that starts with it."""

SERVER_HELLO = HANDSHAKE_RECORD + b"\x03\x03"
"""A server's first bytes in TLS 1.2 and 1.3. Text never holds them, nor does an mchess header."""


def fingerprint(certificate: x509.Certificate) -> str:
    """Of the public key, so that it outlasts a renewal which keeps the key."""
    key = certificate.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return "SHA256:" + b64encode(sha256(key).digest()).decode().rstrip("=")
