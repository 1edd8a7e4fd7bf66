"""The test clients fail on any update that would break a real one: see `Lists`."""

import random

import pytest

from gamehub.doors.ggz.lists import players as player_lists
from gamehub.doors.ggz.lists import rooms as room_lists
from gamehub.doors.ggz.wire.markup import listed
from gamehub.net import debounce
from tests.store.samples import establish
from tests.support.games import FOOLS_MATE, account
from tests.support.ggz import Ggz6Client, Ggz10Client, ggz_table, pass_time, play_chess
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient
from tests.support.web import WebClient


def updates(client):
    return [e for e in client.take() if e.tag == "UPDATE"]


@pytest.fixture(params=["calm", "bursting"])
def _any_pace(request):
    if request.param == "bursting":
        request.getfixturevalue("bursting")


@pytest.fixture
def crowded(monkeypatch):
    """Any two readers are a crowd, whose updates are gathered for a second or more."""
    monkeypatch.setattr(debounce, "MAX_PROMPT_READERS", 1)
    monkeypatch.setattr(debounce, "PAUSE_PER_READER", 0.5)


def test_the_player_list_shows_every_door(hub, ada):
    mia, _ = MchessClient.enter(hub, "mia"), NamedClient.enter(hub, "rex")
    assert ada.players() == {"ada", "mia", "rex"}
    mia.drop()
    assert ada.players() == {player.get("ID") for player in ada.list("player")} == {"ada", "rex"}


def test_a_crowd_that_nobody_has_listed_is_encoded_over_several_ticks(monkeypatch, hub, ada):
    monkeypatch.setattr(player_lists, "ENTRIES_PER_TICK", 2)
    crowd = [NamedClient.enter(hub, f"p{number}") for number in range(6)]
    ada.take()
    ada.link.protocol.dataReceived(b"<LIST TYPE='player'/><LIST TYPE='room'/>")
    assert ada.link.protocol.wire.pending == []
    crowd.pop().drop()
    hub.settle()
    assert [e.get("ACTION") for e in ada.take() if e.tag == "RESULT"] == ["list", "list"]
    assert ada.players() == {"ada", *(each.name for each in crowd)}


def test_updates_say_where_a_player_came_from_and_went(hub):
    ada = Ggz10Client.enter(hub, "ada")
    bea = Ggz10Client.enter(hub, "bea")
    bea.go("Chess")
    bea.go("Lobby")
    bea.log_out()
    assert [(e.get("FROMROOM"), e.get("TOROOM")) for e in updates(ada)] == [
        ("-1", None),
        (None, "1"),
        ("1", None),
        (None, "-1"),
    ]


def test_room_counts_come_as_updates_and_never_as_a_second_list(hub):
    ada = Ggz10Client.enter(hub, "ada")
    Ggz6Client.enter(hub, "bea", room="Chess")
    ada.take()
    pass_time(hub, 60, ada)
    news = [e for e in ada.take() if e.tag != "PING" and e.get("ACTION") != "lag"]
    assert [(e.get("ACTION"), e[0].attrib) for e in news] == [
        ("players", {"ID": "1", "PLAYERS": "1"})
    ]


def test_rooms_choose_versions_and_always_have_a_description(make_hub):
    rooms = [
        {"name": "Lobby"},
        {"name": "Plain", "game": "tictactoe"},
        {"name": "GTK's", "game": "tictactoe", "version": "dio/5+dev"},
    ]
    hub = make_hub(rooms=rooms)

    def versions(client):
        games = (client.lists.games[client.lists.rooms[r["name"]].get("GAME")] for r in rooms[1:])
        return [game.find("PROTOCOL").get("VERSION") for game in games]

    new, old = Ggz10Client.enter(hub, "new"), Ggz6Client.enter(hub, "old", room="Plain")
    assert (versions(new), versions(old)) == (["5", "dio/5+dev"], ["2", "dio/5+dev"])
    assert all(room.findtext("DESC") for room in new.lists.rooms.values()), "ggz-gtk would crash"


def test_a_game_without_a_stream_is_listed_and_cannot_be_joined(make_hub, monkeypatch):
    monkeypatch.setattr("twisted.plugins.gamehub_streams.tictactoe_2.protocols", frozenset())
    hub = make_hub()
    number = Ggz10Client.enter(hub, "new").launch("TicTacToe")
    old = Ggz6Client.enter(hub, "old", room="TicTacToe")
    assert program_of(old, "TicTacToe")["VERSION"] == "none"
    assert old.ask(f"<JOIN TABLE='{number}'/>", "join") == "-4"
    old.expect_error("cannot play TicTacToe")


def program_of(client, room):
    return client.lists.games[client.lists.rooms[room].get("GAME")].find("PROTOCOL").attrib


def test_a_room_can_name_its_engine(make_hub):
    gnect = {"name": "Gnect", "game": "connectx", "engine": "Gnect", "version": "1"}
    hub = make_hub(rooms=[{"name": "Lobby"}, {"name": "Plain", "game": "connectx"}, gnect])
    ada = Ggz10Client.enter(hub, "ada")
    assert program_of(ada, "Plain") == {"ENGINE": "ConnectX", "VERSION": "2"}
    assert program_of(ada, "Gnect") == {"ENGINE": "Gnect", "VERSION": "1"}


def test_the_default_rooms_offer_tictactoe_to_every_client(hub):
    ada = Ggz10Client.enter(hub, "ada")
    programs = [program_of(ada, room) for room in ada.lists.rooms if room != "Lobby"]
    assert {p["VERSION"] for p in programs if p["ENGINE"] == "TicTacToe"} == {"5", "dio/5+dev"}


@pytest.mark.parametrize("text", ['Ada\'s "own" room', "R&B <3"])
def test_a_description_has_no_entities(make_hub, ggz, text):
    ada = ggz.enter(make_hub(rooms=[{"name": "Lobby", "description": text}]), "ada")
    assert text.encode() in ada.raw
    assert ada.lists.rooms["Lobby"].findtext("DESC") == text


def test_a_client_that_never_lists_tables_is_told_of_one_before_its_updates(hub, ggz, ada, bea):
    number = ada.launch("Chess")
    txt = ggz.enter(hub, "txt")
    txt.go("Chess", lists=["player"])
    assert txt.tables() == {}
    bea.join(number, "Chess")
    assert txt.tables() == bea.tables()
    bea.drop()
    ada.drop()
    assert txt.tables() == {}


def test_a_crowd_gets_updates_in_batches_but_its_own_table_at_once(crowded, hub, ggz):
    ada, bea, idler = (ggz.enter(hub, name, room="Chess") for name in ("ada", "bea", "idler"))
    now = hub.clock.seconds()
    ggz_table(ada, bea)
    assert ada.tables()[1].seats == [("player", "ada"), ("player", "bea")]
    assert (idler.tables(), hub.clock.seconds()) == ({}, now)
    idler.link.writes.clear()
    hub.advance(2)
    assert idler.tables() == ada.tables()
    assert len(idler.link.writes) == 1


def test_in_a_large_room_a_list_is_kept_only_for_those_who_asked(monkeypatch, hub, ggz, ada, bea):
    monkeypatch.setattr(room_lists, "LARGE_ROOM", 0)
    ada.go("Chess", lists=[])
    ggz.enter(hub, "cyd").launch("Chess")
    assert (ada.players(), ada.tables()) == (set(), {})
    ggz_table(bea, ada)
    assert ada.tables() == {2: bea.tables()[2]}
    ada.list("table")
    bea.drop()
    assert ada.tables().keys() == {1, 2}


def test_a_private_table_is_shown_only_to_those_expected(hub, ggz):
    guest, other = (ggz.enter(hub, name, room="Chess") for name in ("guest", "other"))
    rex = NamedClient.enter(hub, "rex")
    rex.command("/new chess private")
    assert guest.tables() == {}
    rex.command("/invite guest")
    guest.expect_info("To accept, join table 1 in the room Chess.")
    assert guest.tables().keys() == {1} == {int(table.get("ID")) for table in guest.list("table")}
    guest.join(1, "Chess")
    assert other.try_join(1, "Chess") in ("-8", "no table")
    assert {player.get("TABLE") for player in other.list("player")} == {"-1"}
    assert len(other.list("table")) == 0
    assert b"<TABLE" not in other.raw
    guest.leave(force=True)
    assert guest.tables() == {}


def test_a_table_that_drops_its_open_seats_is_listed_anew(hub, ggz):
    ada, mia = ggz.enter(hub, "ada", room="Martian Chess"), MchessClient.enter(hub, "mia")
    mia.ask("NEWG", "mia", "NEWG")
    ada.join(1, "Martian Chess")
    mia.send("STRT")
    assert ada.tables()[1].seats == [("player", "mia"), ("player", "ada")]


def test_statistics_and_rankings(hub, monkeypatch):
    ada, bea = account(hub, "ada", Ggz10Client), account(hub, "bea", Ggz6Client)
    play_chess(*ggz_table(bea, ada), FOOLS_MATE)
    ada.pump()
    record = {"WINS": "1", "LOSSES": "0", "TIES": "0", "FORFEITS": "0"}
    assert ada.lists.players["ada"].items() >= record.items()
    assert int(ada.lists.players["bea"]["RATING"]) < 1500
    assert b"WINS" not in bea.raw
    establish(hub.store, "cy", "di")  # The others' ratings are provisional.
    ada.send("<RANKINGS/>")
    assert [(e.get("POSITION"), e.get("PLAYER")) for e in ada.element("RANKINGS")] == [
        ("1", "cy"),
        ("2", "di"),
    ]
    monkeypatch.setattr(hub.store, "standings", pytest.fail)
    ada.leave()
    assert [player.get("LOSSES") for player in ada.list("player")] == ["1", "0"]


def act(hub, chooser, client):
    client.pump()
    tables = [table.number for table in hub.lobby.tables] or [1]
    other = chooser.choice(sorted(hub.roster()))
    match chooser.choice("eelLLjjjwxxxtirs"):
        case "e" if not client.at_table:
            lists = [kind for kind in ("table", "player") if chooser.random() < 0.5]
            client.go(chooser.choice(["Lobby", "Martian Chess", "Martian Chess"]), lists)
        case "l":
            client.list(chooser.choice(["table", "player"]))
        case "L":
            seats = chooser.choice([["open"] * 2, ["open"] * 4, ["open", f"reserved {other}"]])
            client.try_launch("Martian Chess", seats)
        case "j":
            client.try_join(chooser.choice(tables), "Martian Chess")
        case "w":
            client.try_join(chooser.choice(tables), "Martian Chess", spectator=True)
        case "x":
            client.leave()
        case "t":
            hub.advance(0.7)
        case "i":
            client.command(f"invite {other}")
        case "r":
            client.command("rematch")
        case "s":
            client.command("start")


@pytest.mark.usefixtures("_any_pace")
@pytest.mark.parametrize("large_room", [4, 1000])
@pytest.mark.parametrize("seed", range(6))
def test_lists_stay_true_through_anything(crowded, monkeypatch, make_hub, seed, large_room):
    monkeypatch.setattr(room_lists, "LARGE_ROOM", large_room)
    hub, chooser = make_hub(limits={"exempt": ["127.0.0.1"]}), random.Random(seed)
    kinds = Ggz6Client, Ggz10Client
    clients = [kinds[n % 2].enter(hub, f"p{n}") for n in range(8)]
    rex = NamedClient.enter(hub, "rex")
    mia = MchessClient.enter(hub, "mia")
    for step in range(300):
        n = chooser.randrange(len(clients))
        if step % 25 == 0:
            clients[n].drop()
            clients[n] = kinds[n % 2].enter(hub, f"p{n}")
        if step % 5 == 0:
            mia.command(chooser.choice(["/new martian private", f"/invite p{n}", "/leave"]))
            rex.command(f"/name rex{step}")
        act(hub, chooser, clients[n])
    hub.advance(6)
    for client in clients:
        player = hub.lobby.players.get(client.name)
        room = hub.lobby.rooms.of(player.sessions[0])
        tables = {table.number: table for table in hub.lobby.tables.in_room(room)}
        for number, shown in client.tables().items():
            table = tables[number]
            assert table.visible_to(player)
            assert shown.seats == list(map(listed, table.seats))
        assert client.players() <= {member.name for member in room.members}
        if b"<LIST TYPE='player'" in client.raw.rpartition(b"ACTION='enter'")[2]:
            assert client.players() == {member.name for member in room.members}
        if b"<LIST TYPE='table'" in client.raw.rpartition(b"ACTION='enter'")[2]:
            assert client.tables().keys() >= {n for n, t in tables.items() if not t.private}


@pytest.mark.usefixtures("_any_pace")
@pytest.mark.parametrize("seed", range(4))
def test_lists_stay_true_for_players_with_several_sessions(crowded, make_hub, seed):
    hub, chooser = make_hub(limits={"exempt": ["127.0.0.1"]}), random.Random(seed)
    names = [account(hub, f"p{n}").name for n in range(3)]
    tabs = [WebClient.enter(hub, name, "pw") for name in names]
    clients = [kind.enter(hub, name, "pw") for name in names for kind in (Ggz6Client, Ggz10Client)]
    lines = ["/new martian private", "/new martian 1d", "/play martian", "/invite p0", "/leave"]
    for step in range(300):
        n = chooser.randrange(len(clients))
        if step % 25 == 0:
            clients[n] = type(clients[n]).enter(hub, clients[n].name, "pw")
        if step % 3 == 0:
            chooser.choice(tabs).command(chooser.choice([*lines, "/go", "/resign"]))
        act(hub, chooser, clients[n])
        for client in clients:
            client.pump()
    hub.advance(6)
    for client in clients:
        for number, shown in client.tables().items():
            table = hub.lobby.tables.get(number, hub.lobby.players.get(client.name))
            present = {(s.player.name, s.capabilities.door) for s in table.viewers}
            seats = list(map(listed, table.seats))
            if (client.name, client.door) not in present:
                seats = [("reserved", s.name) if s.name == client.name else s for s in seats]
            assert shown.seats == seats


def test_a_private_table_is_listed_to_one_invited_from_another_room(hub, ggz, ada, bea):
    host = NamedClient.enter(hub, "host")
    host.command("/new chess private")
    host.command("/invite ada")
    for client in ada, bea:
        client.go("Chess")
    assert (list(ada.tables()), list(bea.tables())) == ([1], [])
    host.command("/leave")
    ada.list("table")
    assert ada.tables() == {}


def test_a_crowd_is_sent_only_the_outcome_of_a_burst(bursting, crowded, hub, ggz):
    readers = [ggz.enter(hub, f"p{n}", room="Chess") for n in range(3)]
    rex = NamedClient.enter(hub, "rex")
    hub.advance(3)
    for reader in readers:
        reader.take()
    for _ in range(5):
        rex.command("/new chess")
        rex.command("/leave")
    rex.command("/new chess 5+3")
    hub.advance(3)
    for reader in readers:
        added = [u for u in updates(reader) if (u.get("TYPE"), u.get("ACTION")) == ("table", "add")]
        assert (len(added) <= 2, list(reader.tables())) == (True, [6])
