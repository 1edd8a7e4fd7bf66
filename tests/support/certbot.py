"""An authority with an intermediate, and its certificates laid out as certbot does."""

import datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

PEM = serialization.Encoding.PEM


def issue(name, issuer=None, authority=False, days=90):
    """Returns a key and its certificate. `issuer` is such a pair."""
    key, subject = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string(f"CN={name}"),
    )
    signer, signed_by = (issuer[0], issuer[1].subject) if issuer else (key, subject)
    end = datetime.datetime.now(datetime.UTC) + datetime.timedelta(days)
    start = end - datetime.timedelta(100)
    builder = (
        x509.CertificateBuilder(
            signed_by, subject, key.public_key(), x509.random_serial_number(), start, end
        )
        .add_extension(x509.BasicConstraints(authority, None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), False)
        .add_extension(
            x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), False
        )
    )
    if authority:
        builder = builder.add_extension(x509.KeyUsage(*[False] * 5, True, *[False] * 3), True)
    else:
        builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False)
    return key, builder.sign(signer, hashes.SHA256())


class Certbot:
    def __init__(self, folder):
        self.live, self.archive, self.root = (
            folder / "live",
            folder / "archive",
            folder / "root.pem",
        )
        self.live.mkdir()
        self.archive.mkdir()
        root = issue("root", authority=True)
        self.root.write_bytes(root[1].public_bytes(PEM))
        self._intermediate = issue("intermediate", root, authority=True)
        self.key, self.fullchain = self.live / "privkey.pem", self.live / "fullchain.pem"
        self.table = f'[tls]\ncertificate = "{self.fullchain}"\nkey = "{self.key}"\n'
        self.renew()

    def renew(self, days=90, only=("privkey", "cert", "chain", "fullchain")):
        key, self.leaf = issue("localhost", self._intermediate, days=days)
        cert, chain = self.leaf.public_bytes(PEM), self._intermediate[1].public_bytes(PEM)
        private = key.private_bytes(
            PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        files = {"privkey": private, "cert": cert, "chain": chain, "fullchain": cert + chain}
        for name in only:
            target = self.archive / f"{name}{self.leaf.serial_number}.pem"
            target.write_bytes(files[name])
            (self.live / f"{name}.pem").unlink(missing_ok=True)
            (self.live / f"{name}.pem").symlink_to(target)
