"""The log observer. Every event of the process passes here, Twisted's own too.

An event is one line, whatever its fields hold. Only a traceback adds more, each after a tab.
"""

import json
import signal
import sys
import syslog
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import Any, TextIO

from twisted.logger import ILogObserver, LogEvent, Logger, LogLevel, formatEvent, formatTime
from twisted.python.failure import Failure
from twisted.python.logfile import LogFile
from twisted.python.reflect import qual
from zope.interface import implementer

from gamehub.net.internals import is_accept_error, is_from_twisted, is_legacy
from gamehub.service.config import LogSettings
from gamehub.service.errors import StartupError
from gamehub.service.systemd import is_journal
from gamehub.service.tracebacks import format_failure

WINDOW_SECONDS = 60
LINES_PER_KIND = 30
MAX_KINDS = 200
MAX_TEXT_LENGTH = 1000

Sink = Callable[[str, str], None]
"""Takes a level's name and the finished entry."""

_PRIORITIES = {
    "debug": syslog.LOG_DEBUG,
    "info": syslog.LOG_INFO,
    "warn": syslog.LOG_WARNING,
    "error": syslog.LOG_ERR,
    "critical": syslog.LOG_CRIT,
}
_LEVELS = tuple(_PRIORITIES)
_OTHER_KINDS = ("", "lines of many kinds", "")


@implementer(ILogObserver)
class Log:
    def __init__(self, sink: Sink, settings: LogSettings, timestamps: bool = True) -> None:
        self.settings = settings
        self._sink = sink
        self._timestamps = timestamps
        self._seen: Counter[tuple[str, str, str]] = Counter()
        self.always = Logger("gamehub", observer=self._write_trusted)  # type: ignore[arg-type]
        """Passes neither the level nor the bound, so nothing that a client does may reach it."""

    def __call__(self, event: LogEvent) -> None:
        if _LEVELS.index(_level_of(event)) < _LEVELS.index(self.settings.level):
            return
        failure = _failure_of(event)
        fault = "" if failure is None else qual(type(failure.value))
        kind = (str(event.get("log_namespace")), str(event.get("log_format")), fault)
        if kind not in self._seen and len(self._seen) >= MAX_KINDS:
            kind = _OTHER_KINDS
        self._seen[kind] += 1
        if self._seen[kind] <= LINES_PER_KIND:
            self._write(event, redact=self.settings.level != "debug")

    def log_uncaught(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`. The default writes line by line, which the bound cuts short."""
        self.always.failure("The hub has crashed", Failure(error, kind, trace))

    def end_window(self) -> None:
        """Call every `WINDOW_SECONDS`."""
        seen, self._seen = self._seen, Counter()
        for (_, template, _), count in seen.items():
            if (excess := count - LINES_PER_KIND) > 0:
                self.always.warn("Left out {excess} more of: {kind}", excess=excess, kind=template)

    def _write_trusted(self, event: LogEvent) -> None:
        self._write(event, redact=False)

    def _write(self, event: LogEvent, redact: bool) -> None:
        level, time = _level_of(event), formatTime(event.get("log_time"))
        text, trace = formatEvent(event), []
        if (failure := _failure_of(event)) is not None:
            if is_legacy(event) or not text:
                text = str(event.get("why") or "Unhandled error")
            trace = format_failure(failure, redact)
        text = text.rstrip()[:MAX_TEXT_LENGTH]
        if self.settings.format == "json":
            source = event.get("log_namespace")
            entry = {"time": time, "level": level, "source": source, "message": text}
            self._sink(level, json.dumps(entry | ({"traceback": trace} if trace else {})))
        else:
            start = f"{time} [{level}] " if self._timestamps else ""
            self._sink(level, start + "\n\t".join(map(_escape, [text, *trace])))


def open_log(twistd: dict[str, Any], settings: LogSettings, reactor: Any) -> Log:
    """Honour twistd's --syslog, --prefix and --logfile."""
    if twistd["syslog"]:
        syslog.openlog(twistd["prefix"], syslog.LOG_PID, syslog.LOG_DAEMON)
        return Log(_to_syslog, settings, timestamps=False)
    if logs_to_stdout(twistd):
        if not twistd["nodaemon"]:
            raise StartupError("a daemon cannot log to standard output; add --nodaemon")
        if is_journal(sys.stdout):
            return Log(_to_journal(sys.stdout), settings, timestamps=False)
        return Log(_to_file(sys.stdout), settings)
    path = Path(twistd["logfile"] or "twistd.log").absolute()
    try:
        file = LogFile.fromFullPath(str(path))
    except OSError as error:
        raise StartupError(f"cannot write the log {path}: {error.strerror}") from None
    signal.signal(signal.SIGUSR1, lambda *_: reactor.callFromThread(file.rotate))
    return Log(_to_file(file), settings)


def logs_to_stdout(twistd: dict[str, Any]) -> bool:
    by_default = twistd["nodaemon"] and not twistd["logfile"]
    return bool(by_default or twistd["logfile"] == "-") and not twistd["syslog"]


def _to_file(file: TextIO) -> Sink:
    def write(level: str, entry: str) -> None:
        file.write(f"{entry}\n")
        file.flush()

    return write


def _to_journal(stream: TextIO) -> Sink:
    """journald reads each line's priority from a prefix, as sd-daemon(3) describes."""
    to_stream = _to_file(stream)

    def write(level: str, entry: str) -> None:
        for line in entry.split("\n"):
            to_stream(level, f"<{_PRIORITIES[level]}>{line}")

    return write


def _to_syslog(level: str, entry: str) -> None:
    for line in entry.split("\n"):
        syslog.syslog(_PRIORITIES[level], line)


def _level_of(event: LogEvent) -> str:
    """Twisted's news of its ports and factories is for debugging. A failed accept is not."""
    level: str = event.get("log_level", LogLevel.info).name
    if level != "info" or not is_from_twisted(event):
        return level
    return "warn" if is_accept_error(event) else "debug"


def _failure_of(event: LogEvent) -> Failure | None:
    failure = event.get("log_failure", event.get("failure"))  # The older API has the other key.
    return failure if isinstance(failure, Failure) else None


def _escape(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
