import errno
import os
import socket
import ssl
import stat

import pytest
from cryptography import x509

from gamehub.net.tls import fingerprint
from gamehub.service.certificates import OWN_FILE, Certificates
from gamehub.service.config import TlsSettings
from gamehub.service.errors import StartupError
from tests.support.certbot import Certbot
from tests.support.process import ProcessHub


@pytest.fixture
def certbot(tmp_path):
    return Certbot(tmp_path)


def started(folder, certbot=None):
    files = (str(certbot.fullchain), str(certbot.key)) if certbot else ()
    certificates = Certificates(folder, TlsSettings(*files))
    certificates.make_own()
    certificates.load_default()
    return certificates


def served(certificates):
    return certificates.default.credentials.chain[0]


def dial(port, context):
    plain = socket.create_connection(("127.0.0.1", port), 20)
    return context.wrap_socket(plain, server_hostname="localhost")


def presented(connection):
    return x509.load_der_x509_certificate(connection.getpeercert(binary_form=True))


def test_a_hub_makes_one_private_key_and_serves_it_on_its_plain_ports(real_hub):
    own = real_hub.folder / "data" / OWN_FILE
    assert stat.S_IMODE(own.stat().st_mode) == 0o600
    context, certificate = ssl.create_default_context(cafile=own), own.read_bytes()
    real_hub.stop()
    real_hub.start()
    assert own.read_bytes() == certificate
    for door in ("web", "relay", "relay_page", "mchess", "ics"):
        with dial(real_hub.ports[door], context) as connection:
            assert fingerprint(presented(connection)) in real_hub.log.read_text()


def test_a_damaged_key_is_not_replaced(tmp_path):
    (tmp_path / OWN_FILE).write_text("damaged")
    with pytest.raises(StartupError, match=OWN_FILE):
        started(tmp_path)
    assert (tmp_path / OWN_FILE).read_text() == "damaged"


def test_a_key_made_on_a_full_disk_is_saved_later(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        certificates = started(tmp_path)
    assert not (tmp_path / OWN_FILE).exists()
    certificates.refresh()
    assert served(started(tmp_path)) == served(certificates)


def test_half_a_renewal_leaves_the_old_certificate_in_use(tmp_path, certbot):
    certificates, old = started(tmp_path, certbot), certbot.leaf
    assert not (tmp_path / OWN_FILE).exists()
    certbot.renew(only=["privkey"])
    certificates.refresh()
    assert (served(certificates), bool(certificates.default.fault)) == (old, True)
    certbot.renew()
    certificates.refresh()
    assert (served(certificates), certificates.default.fault) == (certbot.leaf, None)


def test_a_reload_changes_to_a_given_certificate_and_back(tmp_path, certbot):
    certificates = started(tmp_path)
    own = served(certificates)
    assert certificates.reload(TlsSettings("/no/such.pem"))
    assert served(certificates) == own
    assert not certificates.reload(TlsSettings(str(certbot.fullchain), str(certbot.key)))
    assert served(certificates) == certbot.leaf
    assert not certificates.reload(TlsSettings())
    assert served(certificates) == own


@pytest.mark.parametrize(
    "endpoint",
    [
        "tcp:0",
        "ssl:0:privateKey={live}/privkey.pem:certKey={live}/fullchain.pem",
        "ssl:0:privateKey={live}/privkey.pem:certKey={live}/cert.pem:extraCertChain={live}/chain.pem",
    ],
)
def test_the_whole_chain_is_sent_and_renewed_with_nobody_dropped(
    tmp_path, certbot, gamehub, endpoint
):
    class Hub(ProcessHub):
        def write_config(self):
            super().write_config()
            relay = f'relay = "{endpoint.format(live=certbot.live)}'
            self.config.write_text(self.config.read_text().replace('relay = "tcp:0', relay))

    hub = Hub(tmp_path, tables=certbot.table if endpoint == "tcp:0" else "")
    context = ssl.create_default_context(cafile=certbot.root)
    try:
        with dial(hub.ports["relay"], context) as early:
            early.sendall(b"hello ada\n")
            assert presented(early) == certbot.leaf
            certbot.renew()
            gamehub("admin", "reload", "--config", hub.config)
            with dial(hub.ports["relay"], context) as late:
                assert presented(late) == certbot.leaf
            early.sendall(b"say still here\n")
            assert any(b"still here" in line for line in early.makefile("rb"))
    finally:
        hub.finish()


@pytest.fixture(params=["table", "endpoint"])
def check(request, tmp_path, certbot, gamehub):
    def check(name="fullchain.pem"):
        path, certificate = tmp_path / "gamehub.toml", certbot.live / name
        path.write_text(
            f'[tls]\ncertificate = "live/{name}"\nkey = "live/privkey.pem"'
            if request.param == "table"
            else f'[listen]\nweb = "ssl:1:privateKey={certbot.key}:certKey={certificate}"'
        )
        return gamehub("check-config", path)

    return check


def test_check_config_shows_the_certificate_and_misses_no_intermediate(check, certbot):
    assert fingerprint(certbot.leaf) in check()
    assert "intermediates" not in check()
    assert "intermediates" in check("cert.pem")
    assert "is good" not in check("cert.pem")


@pytest.mark.parametrize("renewal", [{"days": -1}, {"only": ["privkey"]}])
def test_check_config_refuses_what_clients_would(check, certbot, renewal):
    certbot.renew(**renewal)
    with pytest.raises(StartupError):
        check()


@pytest.mark.skipif(os.geteuid() != 0, reason="It takes root to own a file as root.")
def test_check_config_warns_of_a_key_that_only_root_can_read(check):
    assert "only root" in check()  # pytest's directories are private.
