from random import Random
from unittest.mock import Mock

import pytest
from twisted.internet.task import Clock

from gamehub.lobby import TimeControl
from gamehub.lobby.play.clocks import GameClock
from gamehub.lobby.play.uptime import PROBE_SECONDS, Uptime


@pytest.mark.parametrize("seed", range(20))
def test_the_flag_falls_when_the_movers_time_is_up_and_no_sooner(seed):
    rng, reactor, flags = Random(seed), Clock(), []
    uptime = Uptime(reactor, Mock(uptime=lambda: 0.0), Mock())
    uptime.start()
    clock = GameClock(uptime, TimeControl(20, rng.choice([0, 1])), 2)

    def wait(steps):
        reactor.pump([PROBE_SECONDS] * steps)

    seat = 0
    while True:
        clock.begin_turn(seat)
        clock.start(0, flags.append)
        steps, left = rng.randrange(60), round(clock.banked[seat] / PROBE_SECONDS)
        if steps >= left:
            break
        wait(steps)
        clock.end_turn()
        wait(rng.choice([0, 0, 0, 250]))  # The move is held for the disk.
        seat = 1 - seat
    wait(left - 1)
    assert flags == []
    wait(2)
    assert flags == [seat]
    wait(500)
    assert (flags, reactor.getDelayedCalls()) == ([seat], [])
