"""Coming back as someone new renews nothing, and a crowd behind one address meets no limit."""

from contextlib import suppress

import pytest

from gamehub.lobby import Cause, Refused
from tests.support.games import FOOLS_MATE
from tests.support.lobby import TERMINAL, guest, start

SMALL = {"burst": 100, "per_minute": 200}
ACTIONS = {
    "chat_per_address": [["hello there"], ["/msg cy hi"]],
    "commands_per_address": [["/who"]],
    "new_tables_per_address": [["/new chess", "/leave"]],
}


@pytest.mark.parametrize(
    ("limit", "lines"), [(limit, lines) for limit, kinds in ACTIONS.items() for lines in kinds]
)
def test_an_address_has_one_allowance_for_all_its_players(make_hub, limit, lines):
    hub, done = make_hub(limits={limit: SMALL}), 0
    cy = guest(hub, "cy", host="192.0.2.1")
    for _ in range(150):
        flooder = guest(hub, None, capabilities=TERMINAL)
        with suppress(Refused):
            for line in lines:
                flooder.say(line)
            done += 1
        flooder.drop()
    assert done == 100
    cy.say(lines[0])


def test_a_neighbours_flood_cannot_keep_a_player_from_their_game(make_hub):
    hub = make_hub(limits={"commands_per_address": SMALL})
    cy, dee = guest(hub, "cy"), guest(hub, "dee")
    start(cy, dee)
    for _ in range(98):
        guest(hub, None).say("/help who")
    assert cy.refused("/who") is Cause.TOO_FAST
    cy.say("/draw")
    dee.say("/accept")


def test_games_that_never_begin_add_nothing_to_the_store(hub, cy):
    for _ in range(15):
        for line in ("/new chess seat=2", "/bot", "/leave"):
            cy.say(line)
    counts = "SELECT count(*) FROM finished_games UNION ALL SELECT count(*) FROM live_games"
    assert hub.store._db.read(counts) == [(0,), (0,)]


def test_an_address_can_add_only_so_much_to_the_store(make_hub):
    hub = make_hub(limits={"stored_kib": {"burst": 3, "per_minute": 1}})
    cy, dee = guest(hub, "cy"), guest(hub, "dee")
    for _ in range(4):
        start(cy, dee, moves=FOOLS_MATE)
    assert guest(hub, "fresh").refused("/new chess") is Cause.TOO_FAST
    guest(hub, "far", host="192.0.2.1").say("/new chess")
    hub.advance(60)
    cy.say("/new chess")


@pytest.mark.parametrize("locks", [True, False])
def test_one_address_cannot_push_an_open_table_out_of_the_lists(hub, locks):
    for _ in range(60):
        idler = guest(hub, None)
        idler.say("/new chess")
        if locks:
            idler.say("/lock")
    host = guest(hub, "host", host="127.0.0.1" if locks else "192.0.2.1")
    host.say("/new chess")
    assert host.table in list(hub.lobby.tables.listing(None, list(hub.lobby.rooms)))[:2]


def test_a_lan_party_meets_no_limit(hub):
    party = [guest(hub, f"player{number}") for number in range(200)]
    for _ in range(5):
        for white, black in zip(party[::2], party[1::2], strict=True):
            for member in (white, black):
                for line in ("/who", "/tables", "good luck", "well played"):
                    member.say(line)
            start(white, black, "1+0", FOOLS_MATE)
        hub.advance(30)
    assert hub.store.finished_game(500) is not None
