from random import Random
from unittest.mock import Mock

import pytest
from twisted.internet.task import Clock

from gamehub.lobby import DAY, TimeControl
from gamehub.lobby.play.clocks import GameClock
from gamehub.lobby.play.uptime import PROBE_SECONDS, Uptime


@pytest.fixture
def reactor():
    return Clock()


@pytest.fixture
def uptime(reactor):
    uptime = Uptime(reactor, Mock(uptime=lambda: 0.0), Mock())
    uptime.start()
    return uptime


@pytest.mark.parametrize("seed", range(20))
def test_the_flag_falls_when_the_movers_time_is_up_and_no_sooner(reactor, uptime, seed):
    rng, flags = Random(seed), []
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


def test_moves_between_unequal_clocks_set_no_reactor_timer(reactor, uptime):
    clock = GameClock(uptime, TimeControl(300), 2)
    clock.banked[0] = 100
    timers = []
    for seat in (0, 1) * 3:
        clock.begin_turn(seat)
        clock.start(0, Mock())
        timers.append(reactor.getDelayedCalls()[-1])
        reactor.advance(PROBE_SECONDS)
        clock.end_turn()
    assert len(set(timers)) == 1


@pytest.mark.parametrize("first", [90, 600, DAY])
@pytest.mark.parametrize("second", [20, 170, 190, 3000])
def test_a_slow_timer_that_is_reset_fires_once_at_its_new_time(reactor, uptime, first, second):
    fired = []
    timer = uptime.call_later(first, lambda: fired.append(uptime.seconds()), slow=True)
    reactor.pump([10] * 7)
    timer.reset(second)
    reactor.pump([10] * 320)
    assert (fired, reactor.getDelayedCalls()) == ([70 + second], [])
