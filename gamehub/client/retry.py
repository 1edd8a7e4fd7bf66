"""Whether to connect again, and how soon."""

from collections.abc import Iterator
from itertools import chain, repeat

from gamehub.client.address import ClientError
from gamehub.lobby import Cause

FINAL_CAUSES = frozenset({Cause.KICKED, Cause.BANNED, Cause.REPLACED, Cause.LOGGED_OUT})
"""Coming back after one of these would undo what somebody meant to do."""


class Dismissed(ClientError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The hub hung up: {reason}")


def retry_delays() -> Iterator[float]:
    return chain((0.25, 0.5, 0.5, 1, 1, 1, 2, 2), repeat(5))
