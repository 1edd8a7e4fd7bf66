"""Advice takes only the time that no game needs."""

from twisted.internet.defer import gatherResults

from gamehub.service.bots.pool import ADVICE_WAIT_SECONDS
from tests.bots.puppet import WINNING_MOVE, Trick
from tests.bots.test_pool import puppet


def test_turns_go_before_advice_that_was_asked_for_first(make_pool, reactor):
    pool, order = make_pool(start=False), []
    answers = [
        ask(puppet()).addCallback(lambda move, name=ask.__name__: order.append((name, move)))
        for ask in (pool.advise, pool.choose, pool.choose)
    ]
    pool.startService()
    reactor.result_of(gatherResults(answers))
    assert order == [(name, WINNING_MOVE) for name in ("choose", "choose", "advise")]


def test_advice_is_never_a_guess(make_pool, reactor, log):
    pool = make_pool()
    assert reactor.result_of(pool.advise(puppet(Trick.RAISE))) is None
    pool.choose(puppet(Trick.HANG))
    waiting = pool.advise(puppet())
    for _ in range(2 * ADVICE_WAIT_SECONDS):
        reactor.advance(0.5)
    assert waiting.called
    assert waiting.result is None
