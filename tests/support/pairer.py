"""A pairer that needs no process."""

from twisted.internet.defer import Deferred, execute
from zope.interface import implementer

from gamehub.tournaments.pairing import IPairer, pair_swiss


@implementer(IPairer)
class InlinePairer:
    """Answers at once, or between `hold` and `release`, only at the release."""

    def __init__(self):
        self._held = None

    def pair(self, table, byes):
        if self._held is None:
            return execute(pair_swiss, table, byes)
        answer = Deferred()
        self._held.append(answer)
        return answer.addCallback(lambda _: pair_swiss(table, byes))

    def hold(self):
        self._held = []

    def release(self, error=None):
        """Answer what was held, or fail it with the error."""
        held, self._held = self._held, None
        for answer in held:
            if not answer.called:
                answer.errback(error) if error else answer.callback(None)
