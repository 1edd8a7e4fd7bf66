"""The budgets for all queues, and for an address's."""

import pytest

from gamehub.lobby import Topic
from gamehub.net.network import Drop
from gamehub.net.send_queue import ProducerQueue
from tests.net.stalling import TALKER, stall
from tests.support.relay import NamedClient

BUDGET = 1_000_000


def stalled_with(hub, name, size, host="127.0.0.1"):
    client = NamedClient.enter(hub, name, host=host)
    stall(client)
    hub.lobby.players.get(name).inform(Topic.ANSWER, "x" * size)
    hub.settle()
    return client


@pytest.mark.parametrize("key", ["queued_bytes", "queued_bytes_per_address"])
def test_the_worst_goes_and_not_one_who_is_slow_or_has_only_just_asked(make_hub, key):
    hub = make_hub(limits={key: BUDGET})
    slow = stalled_with(hub, "slow", 100_000)
    hub.advance(30)
    worst = stalled_with(hub, "worst", 450_000)
    hub.advance(2)
    assert not worst.link.closed
    fresh = stalled_with(hub, "fresh", 600_000)
    hub.advance(1)
    assert [client.link.closed for client in (slow, worst, fresh)] == [False, True, False]
    assert hub.context.network.drops == {Drop.SLOW_READER: 1}


@pytest.mark.parametrize(("key", "left"), [("queued_bytes", 2), ("queued_bytes_per_address", 6)])
def test_each_address_has_a_budget_and_an_exempt_one_only_the_hubs(make_hub, key, left):
    hub = make_hub(limits={key: BUDGET, "exempt": [TALKER]})
    hosts = ["10.0.0.1"] * 3 + ["10.0.0.2"] + [TALKER] * 3
    clients = [stalled_with(hub, f"p{n}", 400_000, host) for n, host in enumerate(hosts)]
    hub.advance(1)
    assert sum(not client.link.closed for client in clients) == left


def test_chat_goes_before_any_reader(make_hub):
    hub = make_hub(limits={"queued_bytes_per_address": 50_000, "exempt": [TALKER]})
    ada, talker = stalled_with(hub, "ada", 1), NamedClient.enter(hub, "talker", host=TALKER)
    talker.link.send(b"/msg ada %b\n" % (b"x" * 480) * 200)
    hub.advance(1)
    (backlog,) = hub.context.network.outbox.backlogs.values()
    assert (backlog.size < 50_000, backlog.missed_chat, ada.link.closed) == (True, True, False)


def test_what_the_kernel_took_without_complaint_counts(make_hub, monkeypatch):
    hub = make_hub(limits={"queued_bytes": 200_000})
    monkeypatch.setattr(ProducerQueue, "kernel_bytes", lambda _: 60_000)
    clients = [NamedClient.enter(hub, f"p{number}") for number in range(5)]
    hub.advance(1)
    assert sum(not client.link.closed for client in clients) == 3
