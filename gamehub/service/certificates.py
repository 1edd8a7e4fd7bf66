"""The certificates that the hub serves. A renewal applies to new connections, and drops nobody."""

import os
from collections.abc import Iterator
from pathlib import Path

from OpenSSL import SSL
from twisted.internet.interfaces import IOpenSSLServerConnectionCreator
from twisted.logger import Logger
from twisted.protocols.tls import TLSMemoryBIOProtocol
from zope.interface import implementer

from gamehub.service.config import TlsSettings
from gamehub.service.errors import StartupError
from gamehub.service.pem import Credentials, PemFiles, Unusable, self_signed

OWN_FILE = "tls.pem"
REFRESH_SECONDS = 60

_log = Logger()


def configured_files(settings: TlsSettings) -> PemFiles | None:
    if not settings.certificate:
        return None
    return PemFiles(Path(settings.key or settings.certificate), (Path(settings.certificate),))


@implementer(IOpenSSLServerConnectionCreator)
class Certificate:
    """Serves what its files held when they were last usable."""

    def __init__(self, files: PemFiles, contents: tuple[bytes, ...] | None = None) -> None:
        self.files = files
        self._contents = contents or files.read()
        self.credentials = Credentials.parse(*self._contents)
        self.fault: str | None = None

    def __str__(self) -> str:
        return f"The certificate {self.files.chain[0]} is {self.credentials}."

    def serverConnectionForTLS(self, protocol: TLSMemoryBIOProtocol) -> SSL.Connection:
        return self.credentials.options.serverConnectionForTLS(protocol)

    def refresh(self) -> None:
        try:
            if (contents := self.files.read()) != self._contents:
                self.credentials, self._contents = Credentials.parse(*contents), contents
                _log.info("{news}", news=str(self))
        except Unusable as error:
            fault = f"The certificate in use stays, as {self.files.chain[0]} is unusable: {error}."
        else:
            dates = self.credentials.date_fault()
            fault = f"Renew {self.files.chain[0]}: {dates}." if dates else ""
        if fault and fault != self.fault:
            _log.warn("{fault}", fault=fault)
        self.fault = fault or None


class Certificates:
    default: Certificate
    """For the plain ports: the one under [tls], or else the hub's own."""

    def __init__(self, data_dir: Path, settings: TlsSettings) -> None:
        self._own = PemFiles(data_dir / OWN_FILE, (data_dir / OWN_FILE,))
        self._configured = configured_files(settings)
        self._unsaved: bytes | None = None
        self._of_endpoints: dict[PemFiles, Certificate] = {}

    def __iter__(self) -> Iterator[Certificate]:
        return iter([self.default, *self._of_endpoints.values()])

    def make_own(self) -> None:
        """Call as the hub's final user, once the data directory exists."""
        if self._configured is None and not os.path.lexists(self._own.key):
            self._unsaved = self._unsaved or self_signed()
            self._save_own()

    def load_default(self) -> None:
        """Call before giving up root, who may be the only one that can read a key."""
        files = self._configured or self._own
        try:
            self.default = Certificate(files, (self._unsaved,) * 2 if self._unsaved else None)
        except Unusable as error:
            # A new key in its place would alarm every client that knows this one.
            hint = "" if self._configured else "; restore it, or delete it to get a new one"
            raise StartupError(
                f"cannot use {files.chain[0]}: {error}{hint}", permanent=True
            ) from None

    def of_endpoint(self, files: PemFiles) -> Certificate:
        if files not in self._of_endpoints:
            self._of_endpoints[files] = Certificate(files)
        return self._of_endpoints[files]

    def reload(self, settings: TlsSettings) -> list[str]:
        """Returns what is wrong."""
        self._configured = configured_files(settings)
        self.default.files = self._configured or self._own
        self.make_own()
        self.refresh()
        return [each.fault for each in self if each.fault]

    def refresh(self) -> None:
        self._save_own()
        for certificate in self:
            certificate.refresh()

    def _save_own(self) -> None:
        """The hub starts on a full disk, and saves its key once there is room."""
        if self._unsaved is None:
            return
        path = self._own.key
        draft = path.with_suffix(".new")
        try:
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(self._unsaved)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            _log.warn("Cannot save {path} yet: {why}", path=str(path), why=error.strerror)
        else:
            self._unsaved = None
