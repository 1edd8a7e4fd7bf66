"""Failed logins, in the log. etc/fail2ban-filter.conf reads these lines."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.limits import Origin, Rate, Throttle

# The log takes 30 lines of a kind each minute. One address must not use them up and hide the rest.
LINES_PER_ADDRESS = Rate(burst=10, per_minute=4)

_FAILURES = (Cause.WRONG_PASSWORD, Cause.NO_ACCOUNT, Cause.TOO_FAST)


class FailedLogins:
    _log = Logger()

    def __init__(self, clock: IReactorTime) -> None:
        self._lines = Throttle(clock, "")

    @contextmanager
    def logged(self, origin: Origin) -> Iterator[None]:
        """Nothing that was typed is logged: it could forge a line, or be a misplaced password."""
        try:
            yield
        except Refused as refusal:
            if refusal.cause in _FAILURES:
                with suppress(Refused):
                    self._lines.take(origin.site, LINES_PER_ADDRESS, origin)
                    self._log.warn(
                        "Failed login from {address}: {cause}",
                        address=origin.address or origin.site,
                        cause=refusal.cause,
                    )
            raise
