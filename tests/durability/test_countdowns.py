"""A countdown outlasts a restart, as a clock does."""

import pytest

from gamehub.lobby import Reason
from tests.support.lobby import OPENING, guest, start

CRASH_SLACK = 2.1


@pytest.mark.parametrize("stop", ["restart", "crash"])
@pytest.mark.parametrize(
    ("terms", "moves", "seconds", "reason"),
    [("", OPENING, 120, Reason.ABANDONED), ("1+0", [], 30, Reason.NO_FIRST_MOVE)],
    ids=["claim", "first move"],
)
def test_a_countdown_goes_on_from_where_it_stood(hub, stop, terms, moves, seconds, reason):
    ada, bea = guest(hub, "ada"), guest(hub, "bea")
    start(ada, bea, terms, moves)
    if reason is Reason.ABANDONED:
        bea.say("/claim")
    hub.advance(seconds - 5)
    getattr(hub, stop)()
    hub.advance(100)
    ada, bea = ada.again(), bea.again()
    hub.advance(4.9)
    assert bea.result() is None
    hub.advance(0.2 + CRASH_SLACK * (stop == "crash"))
    assert (result := bea.result()) is not None
    assert (result.reason, result.at_fault) == (reason, 0)
