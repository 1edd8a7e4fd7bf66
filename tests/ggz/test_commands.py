"""Only a client's own requests can change its name or its table."""

import pytest

from tests.support.games import FOOLS_MATE, account
from tests.support.ggz import Ggz10Client, ggz_table, play_chess
from tests.support.relay import NamedClient


def command(client, line):
    return client.ask(f"<CHAT TYPE='private' TO='hub'>{line}</CHAT>", "chat")


def token_of(client):
    return client.expect_info("/msg hub resume").split()[-1]


@pytest.mark.parametrize(
    "line",
    ["play chess", "new chess", "join 1", "watch 1", "name zed", "login reg pw", "register zed pw"],
)
def test_what_a_client_could_not_follow_is_refused(hub, line):
    account(hub, "reg")
    Ggz10Client.enter(hub, "bea").launch("TicTacToe")
    ada = Ggz10Client.enter(hub, "ada", room="TicTacToe")
    assert command(ada, line) == "bad options"
    assert hub.lobby.players.get("ada").sessions[0].table_number is None


@pytest.mark.parametrize("line", ["leave", "leave 1", "go", "resume 0123456789abcdef"])
def test_no_command_takes_a_client_from_its_table(ggz, ada, line):
    ada.launch("Chess")
    assert command(ada, line) in ("-2", "bad options", "-14", "at table")
    assert ada.at_table


def test_its_own_name_keeps_its_spelling(hub, ggz, ada):
    for line in "name", "name ADA", "register ADA pw", "login ADA pw":
        assert command(ada, line) == ggz.OK
    assert hub.roster() == ada.players() == {"ada"}
    assert hub.lobby.players.get("ada").account.name == "ada"


def test_a_token_reveals_a_private_table_and_seats_nobody(hub, ggz, ada):
    NamedClient.enter(hub, "rex").command("/new chess private")
    ada.go("Chess")
    assert ada.tables() == {}
    assert command(ada, f"join {hub.lobby.tables.find(1).token}") == ggz.OK
    assert (list(ada.tables()), ada.at_table) == ([1], False)
    ada.join(1, "Chess")
    ada.game.await_start()


def test_a_guest_who_resumes_under_another_name_keeps_that_name(hub, ggz, ada, bea):
    play_chess(*ggz_table(ada, bea), FOOLS_MATE[:2])
    token = token_of(ada)
    hub.restart()
    zed = ggz.enter(hub, "zed", room="Chess")
    assert command(zed, f"resume {token}") == ggz.OK
    assert zed.players() == {"zed"}
    zed.join(1, "Chess")
    assert zed.tables()[1].seats == [("player", "zed"), ("reserved", "bea")]


def test_a_client_that_cannot_keep_its_name_is_disconnected_and_loses_nothing(hub, ggz, ada, bea):
    play_chess(*ggz_table(ada, bea), FOOLS_MATE[:2])
    token = token_of(bea)
    hub.restart()
    client = ggz.enter(hub, "ada")
    client.command(f"resume {token}")
    client.expect_closed()
    bea = ggz.enter(hub, "bea")
    bea.command(f"resume {token}")
    bea.join(1, "Chess")
    assert bea.game.await_move() == FOOLS_MATE[0]
