from gamehub.doors.web.views.lists import MAX_TABLES
from gamehub.doors.web.views.rows import MAX_PEOPLE
from tests.support.relay import NamedClient


def latest(hub, client):
    hub.advance(6)
    return {message["type"]: message for message in client.take()}


def test_people_are_listed_with_their_doors_and_public_tables(hub, ada, bob):
    NamedClient.enter(hub, "rex").command("/new chess")
    bob.open("reversi", private=True)
    lists = latest(hub, ada)
    assert lists["people"]["players"] == [
        {"name": "ada", "door": "web"},
        {"name": "bob", "door": "web"},
        {"name": "rex", "door": "relay", "table": 1},
    ]
    assert [table["number"] for table in lists["tables"]["tables"]] == [1]
    assert lists["census"]["players"] == 3


def test_a_room_has_its_own_tables_and_chat(hub, ada, bob):
    rex = NamedClient.enter(hub, "rex")
    bob.open("reversi")
    ada.ask("enter", room=1)
    rex.say("only in the Lobby")
    rex.command("/new chess")
    assert [table["game"] for table in latest(hub, ada)["tables"]["tables"]] == ["chess"]
    assert ada.heard == []
    bob.expect_chat("rex", "only in the Lobby")


def test_lists_stay_short_with_waiting_tables_first(hub, ada):
    crowd = [NamedClient.enter(hub, f"p{n}") for n in range(MAX_PEOPLE + 10)]
    for person in crowd[:-1]:
        person.command("/play chess")
    lists = latest(hub, ada)
    tables, people = lists["tables"], lists["people"]
    assert (len(tables["tables"]), tables["more"]) == (MAX_TABLES, True)
    assert [table["state"] for table in tables["tables"][:2]] == ["waiting", "playing"]
    assert (len(people["players"]), people["more"]) == (MAX_PEOPLE, True)
    assert ada.ask("find", start="P69")["players"] == [{"name": "p69", "door": "relay"}]


def test_a_rush_is_gathered_and_only_what_changed_is_sent(hub, ada):
    latest(hub, ada)
    for n in range(30):
        NamedClient.enter(hub, f"p{n}")
    hub.advance(6)
    assert [message["type"] for message in ada.take()] == ["census", "people"]


def test_those_at_a_game_get_no_lists_until_they_leave(hub, ada):
    ada.open("chess")
    latest(hub, ada)
    NamedClient.enter(hub, "tom").command("/new chess")
    assert [row["number"] for row in latest(hub, ada)["tables"]["tables"]] == [1, 2]
    ada.command("/bot")
    latest(hub, ada)
    NamedClient.enter(hub, "rex")
    assert latest(hub, ada) == {}
    ada.command("/leave")
    lists = latest(hub, ada)
    assert (lists["census"]["players"], len(lists["tables"]["tables"])) == (3, 1)
