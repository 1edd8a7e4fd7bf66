"""What a tournament asks of the Swiss pairing, which must leave the reactor."""

from collections.abc import Mapping

from twisted.internet.defer import Deferred
from zope.interface import Interface

from gamehub.tournaments.pairing.crosstable import Bye, Crosstable, Round


class NoLegalPairing(Exception):
    """The rules allow no pairing of these players. Asking again gives the same answer."""


class PairingFailed(Exception):
    """The worker could not start, crashed or ran out of time. Asking again may work."""


class IPairer(Interface):
    def pair(table: Crosstable, byes: Mapping[int, Bye]) -> Deferred[Round]:
        """The next round of a Swiss whose rounds are all finished. Cancellable.

        `byes` are those who sit this round out. The answer has them too, and any allocated bye.
        It fails with `NoLegalPairing` or `PairingFailed`. The first round is answered at once.
        Later ones take seconds in a field of 1,000, so ask well before the round is to start.
        """
