"""Load shedding: the last resort against a flood of connections."""

from twisted.internet.interfaces import IAddress, IProtocol, IProtocolFactory
from zope.interface import implementer

from gamehub.net.network import Drop, Network


@implementer(IProtocolFactory)
class Gate:
    """Closes new connections at once, with no message, while the hub is overloaded.

    A polite refusal holds its descriptor for a tick or two, and one tick can accept hundreds.
    """

    def __init__(self, network: Network, factory: IProtocolFactory) -> None:
        self._network = network
        self._factory = factory

    def doStart(self) -> None:
        self._factory.doStart()

    def doStop(self) -> None:
        self._factory.doStop()

    def buildProtocol(self, addr: IAddress) -> IProtocol | None:
        if self._network.overloaded:
            self._network.drops[Drop.HUB_FULL] += 1
            return None
        return self._factory.buildProtocol(addr)
