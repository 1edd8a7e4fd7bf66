from gamehub.net.debounce import MAX_PROMPT_READERS
from gamehub.net.network import Drop
from tests.support.mchess import MchessClient, frame


def greeting(hub, host="127.0.0.1"):
    """One that is let in takes a name, and so keeps its place."""
    client = MchessClient(hub.connect("mchess", host))
    first = client.take()[0]
    client.send("NAME", f"p{len(hub.roster())}")
    return first


def test_a_full_hub_says_so_and_has_room_again_when_someone_goes(make_hub):
    hub = make_hub(limits={"connections": 1})
    ada = MchessClient.enter(hub, "ada")
    assert greeting(hub) == ("BARF", "The hub is full. Try again later.")
    ada.drop()
    assert greeting(hub)[0] == "DUDE"


def test_an_address_is_limited_unless_exempt(make_hub):
    hub = make_hub(limits={"connections_per_address": 1, "exempt": ["192.0.2.0/24"]})
    hosts = ["127.0.0.1", "127.0.0.1", "192.0.2.1", "192.0.2.1", "2001:db8::1", "2001:db8::2"]
    answers = [greeting(hub, host)[0] for host in hosts]
    assert answers == ["DUDE", "BARF", "DUDE", "DUDE", "DUDE", "BARF"]


def test_a_flood_is_delayed_and_nothing_is_lost(make_hub):
    hub = make_hub(limits={"messages": {"burst": 20, "per_minute": 600}})
    ada = MchessClient.enter(hub, "ada")
    ada.take()
    ada.link.send(frame("NAME", "ada") * 200)
    hub.advance(5)
    early = len(ada.take())
    assert 50 < early < 100
    hub.advance(20)
    assert early + len(ada.take()) == 200


def test_an_unexpected_exception_closes_one_connection(hub, logged):
    ada, bea = MchessClient.enter(hub, "ada"), MchessClient.enter(hub, "bea")
    hub.lobby.hosting.add_bot = lambda player: 1 / 0
    ada.send("NEWC")
    assert (ada.link.closed, bea.link.closed, hub.roster()) == (True, False, {"bea"})
    assert hub.context.network.drops == {Drop.INTERNAL_ERROR: 1}
    assert logged.pop()["log_failure"].check(ZeroDivisionError)


def test_updates_to_a_crowd_are_debounced(hub):
    *crowd, host = [
        MchessClient.enter(hub, f"p{number}") for number in range(2 * MAX_PROMPT_READERS)
    ]
    crowd[0].take()
    for keyword in ("NEWG", "NEWC", "NEWC", "NEWC"):
        host.send(keyword)
    hub.advance(1)
    assert [len(games.split()) for _, games in crowd[0].take()] == [2, 5]
