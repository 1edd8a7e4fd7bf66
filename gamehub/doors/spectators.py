"""The priority of a game's bytes: no player's move should wait for a crowd of spectators."""

from collections.abc import Callable
from typing import Any

from gamehub.lobby import Seated, Session
from gamehub.net.connection import Connection


def game_sender(
    connection: Connection[Any], session: Session, seated: Seated
) -> Callable[[bytes], None]:
    """What a stream sends with, for this stay at a table."""
    wire, outbox, number = connection.wire, connection.network.outbox, seated.table.number
    if seated.seat is not None:
        return wire.send

    def send(data: bytes) -> None:
        if number in session.player.tables:  # They have since taken a seat.
            wire.send(data)
        else:
            outbox.send_in_bulk(data, wire)

    return send
