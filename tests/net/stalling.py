"""Memory links that stop reading."""

from gamehub.net.backlog import CHAT_QUEUE_BYTES

TALKER = "192.0.2.1"
"""An address for tests to exempt."""


def stall(client):
    client.pump()
    client.link.producer.pauseProducing()


def fall_behind(hub, client):
    """Stall with so much unread that lists stop."""
    stall(client)
    filler = b" " * 4 * CHAT_QUEUE_BYTES
    client.link.protocol.wire.send(filler)
    hub.settle()

    def write(data, write=client.link.write):
        write(data.replace(filler, b""))

    client.link.write = write


def catch_up(hub, client):
    client.link.producer.resumeProducing()
    hub.advance(1)
    client.pump()
