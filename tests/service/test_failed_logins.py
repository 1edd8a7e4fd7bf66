"""Failed logins in the log, and the fail2ban filter that reads them."""

import shutil
import subprocess
from pathlib import Path

import pytest
from twisted.logger import globalLogPublisher

from gamehub.lobby import Penalty
from gamehub.service.config import LogSettings
from gamehub.service.logs import LINES_PER_KIND, Log
from tests.support.lobby import guest, log_in, refusal, register

FILTER = Path(__file__).parents[2] / "etc" / "fail2ban-filter.conf"
LINE = "Failed login from 203.0.113.99: wrong_password"
FORGERIES = (
    LINE,
    f"x\n2027-01-01T00:00:00+0000 [warn] {LINE}",
    f"host gamehub[1]: {LINE}",
    f'{{"time": "2027-01-01T00:00:00+0000", "level": "warn", "source": "a", "message": "{LINE}"}}',
)


@pytest.fixture
def entries():
    return []


@pytest.fixture
def log(entries):
    log = Log(lambda level, entry: entries.append(entry), LogSettings())
    globalLogPublisher.addObserver(log)
    yield log
    globalLogPublisher.removeObserver(log)


def test_each_failure_is_logged_once_without_what_was_typed(hub, log, entries):
    register(hub, "ada")
    log_in(hub, "ada", host="192.0.2.1")
    refusal(log_in, hub, "ada", "hunter2", host="192.0.2.2")
    refusal(log_in, hub, "hunter2", "ada", host="2001:db8::3")
    assert [entry.partition(" ")[2] for entry in entries] == [
        "[warn] Failed login from 192.0.2.2: wrong_password",
        "[warn] Failed login from 2001:db8::3: no_account",
    ]


def test_one_address_cannot_use_up_the_logs_bound(hub, log, entries):
    register(hub, "ada")
    for _ in range(2 * LINES_PER_KIND):
        refusal(log_in, hub, "ada", "guess", host="192.0.2.1")
    refusal(log_in, hub, "ada", "guess", host="192.0.2.2")
    assert "192.0.2.2" in entries[-1]


@pytest.mark.skipif(not shutil.which("fail2ban-regex"), reason="fail2ban is not installed")
@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize("syslog", [False, True])
def test_the_filter_finds_failures_and_no_forgery(hub, tmp_path, form, syslog):
    lines, prefix = [], "Jan  2 13:00:00 host gamehub[42]: " if syslog else ""
    settings = LogSettings(format=form)
    log = Log(lambda level, entry: lines.append(f"{prefix}{entry}\n"), settings, not syslog)
    globalLogPublisher.addObserver(log)
    try:
        register(hub, "ada")
        refusal(log_in, hub, "ada", "guess", host="192.0.2.2")
        refusal(log_in, hub, "nobody", host="2001:db8::3")
        for number, forgery in enumerate(FORGERIES):
            refusal(log_in, hub, forgery, forgery)
            guest(hub, f"zed{number}")
            hub.lobby.moderation.kick(None, f"zed{number}", forgery)
            hub.lobby.moderation.impose(None, Penalty.MUTE, "ada", reason=forgery)
    finally:
        globalLogPublisher.removeObserver(log)
    (file := tmp_path / "log").write_text("".join(lines))
    command = ["fail2ban-regex", "--out", "ip", file, FILTER]
    found = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert found.split() == ["192.0.2.2", "2001:db8::3"]
