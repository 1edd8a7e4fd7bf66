"""Whether to connect again, and how soon."""

from collections.abc import Iterator
from itertools import chain, repeat

from gamehub.client.address import ClientError
from gamehub.lobby import Cause

FINAL_CAUSES = frozenset({Cause.KICKED, Cause.BANNED, Cause.REPLACED, Cause.LOGGED_OUT})
"""Coming back after one of these would undo what somebody meant to do."""

# The hub refuses a banned address before a client can ask for codes, so it promises these words.
_BANNED = "You are banned"


class Dismissed(ClientError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"The hub hung up: {reason}")


def entry_refused(reason: str, code: str = "") -> ClientError:
    """The hub would not let the client in. If trying again cannot help, it is a `Dismissed`."""
    final = code in (*FINAL_CAUSES, Cause.NO_ACCOUNT) if code else reason.startswith(_BANNED)
    return Dismissed(reason) if final else ClientError(f"The hub says: {reason}")


def retry_delays() -> Iterator[float]:
    return chain((0.25, 0.5, 0.5, 1, 1, 1, 2, 2), repeat(5))
