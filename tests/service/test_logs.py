import json
import os
import subprocess
import sys
import syslog

import pytest
from twisted.internet.defer import maybeDeferred
from twisted.logger import Logger
from twisted.python import log as legacy
from twisted.python.failure import Failure

from gamehub.service.config import LogSettings
from gamehub.service.logs import LINES_PER_KIND, MAX_KINDS, Log, open_log
from gamehub.service.tracebacks import MAX_FRAMES

DOORS = ("mchess", "ggz6", "ggz10", "relay", "web")
FORGERY = "x\n2027-01-01T00:00:00+0000 [info] forged\r\x1b[2K\x85\u2028\u202e\0\ud800"


@pytest.fixture
def entries():
    return []


@pytest.fixture
def log(entries):
    return Log(lambda level, entry: entries.append(entry), LogSettings())


@pytest.fixture
def logger(log):
    return Logger("gamehub.test", observer=log)


def failure_quoting(text):
    try:
        int(text)
    except ValueError:
        return Failure()


@pytest.mark.parametrize("form", ["text", "json"])
def test_no_field_can_start_a_line(log, logger, entries, form):
    log.settings = LogSettings(format=form)
    logger.info("Saw {text}", text=FORGERY)
    [entry] = entries
    assert entry.isprintable()
    assert "forged" in entry


def test_json_has_the_level_the_source_and_the_message(log, logger, entries):
    log.settings = LogSettings(format="json")
    logger.warn("Saw {text}", text='"ü"')
    entry = json.loads(entries[0])
    assert entry.pop("time")
    assert entry == {"level": "warn", "source": "gamehub.test", "message": 'Saw "ü"'}


def test_one_kind_of_line_is_bounded_and_does_not_crowd_out_another(log, logger, entries):
    for number in range(1000):
        logger.warn("Bad {number}", number=number)
    logger.warn("Something else")
    assert len(entries) == LINES_PER_KIND + 1
    log.end_window()
    assert entries[-1].endswith(f"Left out {1000 - LINES_PER_KIND} more of: Bad {{number}}")
    logger.warn("Bad {number}", number=1000)
    assert entries[-1].endswith("Bad 1000")


def test_endless_kinds_are_bounded_too(logger, entries):
    for number in range(5000):
        logger.warn(f"Bad {number}")
    assert len(entries) == MAX_KINDS + LINES_PER_KIND


def test_a_traceback_does_not_quote_the_input(log, logger, entries):
    failure = failure_quoting("hunter2")
    logger.failure("It broke", failure)
    publisher = legacy.LogPublisher(publishPublisher=log)
    publisher.msg(failure=failure, why=None, isError=1)
    assert len(entries) == 2
    for entry in entries:
        assert "in failure_quoting\n\tbuiltins.ValueError" in entry
        assert "hunter2" not in entry
    log.settings = LogSettings(level="debug")
    logger.failure("It broke", failure)
    assert "hunter2" in entries[-1]


def test_the_level_filters_and_twisteds_news_counts_as_debug(log, logger, entries):
    Logger("twisted.internet.base", observer=log).info("Main loop terminated.")
    logger.debug("Detail")
    Logger("twisted.internet.tcp.Port", observer=log).info("EMFILE encountered")
    log.settings = LogSettings(level="error")
    logger.warn("Warning")
    log.always.info("Listening")
    assert [entry.split(" ", 1)[1] for entry in entries] == [
        "[warn] EMFILE encountered",
        "[info] Listening",
    ]


def test_syslog_gets_priorities_and_no_timestamps(monkeypatch):
    sent = []
    monkeypatch.setattr(syslog, "openlog", lambda *arguments: sent.append(arguments[0]))
    monkeypatch.setattr(syslog, "syslog", lambda *arguments: sent.append(arguments))
    log = open_log({"syslog": True, "prefix": "hub"}, LogSettings(), reactor=None)
    Logger("gamehub.test", observer=log).warn("Saw {text}", text="a\nb")
    assert sent == ["hub", (syslog.LOG_WARNING, r"Saw a\nb")]


def stdout_log(monkeypatch, journal):
    status = os.fstat(journal.fileno())
    monkeypatch.setenv("JOURNAL_STREAM", f"{status.st_dev}:{status.st_ino}")
    log = open_log({"syslog": False, "logfile": None, "nodaemon": True}, LogSettings(), None)
    monkeypatch.setattr(sys, "stdout", None)  # twistd goes on to replace it.
    return Logger("gamehub.test", observer=log)


def test_the_journal_gets_a_priority_on_every_line_and_no_timestamps(monkeypatch, capfd):
    logger = stdout_log(monkeypatch, sys.stdout)
    logger.warn("Saw {text}", text="a\n<0>b")
    logger.failure("It broke", failure_quoting("x"))
    first, *rest = capfd.readouterr().out.splitlines()
    assert first == r"<4>Saw a\n<0>b"
    assert len(rest) > 1
    assert {line[:3] for line in rest} == {"<2>"}


def test_output_that_is_led_away_from_the_journal_keeps_its_timestamps(monkeypatch, capfd):
    stdout_log(monkeypatch, sys.stderr).warn("Saw")
    assert capfd.readouterr().out.partition(" ")[2] == "[warn] Saw\n"


def recurse(depth):
    return recurse(depth - 1) if depth else find_option()


def find_option():
    return {}["size"]


def replay(explicit):
    try:
        recurse(3 * MAX_FRAMES)
    except KeyError as error:
        if explicit:
            raise RuntimeError("game 7 cannot be replayed") from error
        raise RuntimeError("game 7 cannot be replayed")  # noqa: B904


@pytest.mark.parametrize("explicit", [True, False])
def test_each_exception_of_a_chain_has_its_message_and_innermost_frames(logger, entries, explicit):
    deferred = maybeDeferred(replay, explicit)
    deferred.addErrback(lambda failure: logger.failure("It broke", failure))
    [entry] = entries
    assert "in find_option\n\tbuiltins.KeyError: " in entry
    assert entry.endswith("in replay\n\tbuiltins.RuntimeError: game 7 cannot be replayed")
    assert entry.count("in recurse") == MAX_FRAMES - 1


def test_a_chain_may_be_circular(logger, entries):
    first, second = ValueError("first"), ValueError("second")
    first.__cause__, second.__cause__ = second, first
    logger.failure("It broke", Failure(first))
    assert (entries[0].count(": first"), entries[0].count(": second")) == (1, 1)


@pytest.mark.parametrize(
    "secret", ["hunter2", "it's hunter2", "'\"hunter2", b"hunter2", "x" * 2000]
)
def test_a_message_is_shown_without_the_strings_that_it_quotes(logger, entries, secret):
    error = RuntimeError("outer")
    error.__cause__ = ValueError(f"can't parse {secret!r}")
    logger.failure("It broke", Failure(error))
    assert "builtins.ValueError: can't parse '...'\n" in entries[0]


CRASHING_HUB = """
from gamehub.cli import main
from gamehub.service.bots import BotPool
from tests.service.test_logs import replay

BotPool.startService = lambda pool: replay(explicit=True)
main()
"""


def test_a_crash_on_starting_is_logged_with_its_cause(tmp_path, pytestconfig):
    config = tmp_path / "gamehub.toml"
    ports = [f'{door} = "tcp:0:interface=127.0.0.1"' for door in DOORS]
    config.write_text("\n".join([f'data_dir = "{tmp_path}/data"', "[listen]", *ports]))
    command = [sys.executable, "-c", CRASHING_HUB, "serve", "--config", config]
    hub = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert hub.returncode == 1
    assert "in find_option\n\tbuiltins.KeyError: 'size'" in hub.stdout
    assert hub.stdout.endswith("builtins.RuntimeError: game 7 cannot be replayed\n")
