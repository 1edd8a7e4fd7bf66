"""Coming in, and coming back."""

import pytest

from gamehub.doors.ics.session.client import SETUP_SECONDS
from gamehub.doors.ics.session.login import MAX_TRIES
from gamehub.doors.ics.wire.telnet import HIDE_INPUT, SHOW_INPUT
from gamehub.lobby import Penalty
from tests.support.games import account
from tests.support.ics import IcsClient

PRIVATE = {"guests": False, "registration": False}
# The first line from eboard's timeseal, cut to two blocks.
TIMESEAL = b"\x9b\x80q\x80\x9f\x91\x80\x9e\xa2\xcd\xbar\xc7\x97\xd3a\xa1e\xb4\xb4\xbc`|\xaf\x80\n"


def dial(hub, *lines):
    client = IcsClient(hub.connect("ics"))
    client.line("login: ")
    for line in lines:
        client.send(line)
        hub.advance(0.1)
    client.pump()
    return client


def test_a_guest_is_given_a_handle_that_others_can_use(hub, ada):
    guest = dial(hub, "Guest", "")
    handle = guest.match(r"\*{4} Starting FICS session as (Guest[A-J]+)\(U\) \*{4}")[1]
    ada.send(f"tell {handle} hi")
    guest.expect_chat("ada", "hi")


def test_an_account_logs_in_by_its_handle_with_the_echo_off(hub):
    account(hub, "bea_2").drop()
    client = dial(hub, "beaxqdiw")
    assert client.inbox[-1] == "password: "
    assert client.link.writes[-1][1].startswith(HIDE_INPUT)
    client.send("pw")
    assert client.link.writes[-1][1].startswith(SHOW_INPUT)
    client.line("**** Starting FICS session as beaXqDIW ****")
    assert hub.lobby.players.get("bea_2").account


def test_an_account_whose_name_reads_as_a_guest_s_handle_logs_in_by_it(hub):
    account(hub, "guestace").drop()
    IcsClient.enter(hub, "guestace", "pw")
    assert hub.roster() == {"guestace"}


@pytest.mark.parametrize(
    ("lines", "cause", "for_pychess"),
    [
        (["bea", "wrong"], "wrong_password", "Invalid password"),
        (["ada", ""], "name_in_use", "is already logged in"),
        (["two words"], "bad_name", "Try again."),
        (["hub"], "bad_name", "Try again."),
    ],
)
def test_a_refused_login_starts_again(hub, ada, lines, cause, for_pychess):
    account(hub, "bea").drop()
    client = dial(hub, *lines)
    assert (client.causes, client.inbox[-1]) == ([cause], "login: ")
    assert for_pychess in client.inbox[-2]
    client.send("cy\n")
    assert hub.roster() == {"ada", "cy"}


def test_a_browser_s_request_logs_nobody_in(hub):
    client = dial(hub, "POST / HTTP/1.1\n" + "Header: x\n" * (MAX_TRIES - 1) + "\nada\n\nshout hi")
    assert (client.link.closed, hub.roster()) == (True, set())


def test_silence_and_timeseal_and_a_ban_are_sent_away(hub):
    account(hub, "bea").drop()
    hub.lobby.moderation.impose(None, Penalty.BAN, "bea")
    silent, sealed, banned = dial(hub), dial(hub), dial(hub, "bea", "pw")
    sealed.link.send(TIMESEAL)
    assert (silent.link.closed, sealed.link.closed, banned.link.closed) == (False, True, True)
    hub.advance(hub.lobby.limits.login_seconds)
    silent.expect_closed()


def test_a_private_hub_takes_no_guest(make_hub):
    hub = make_hub(access=PRIVATE)
    assert dial(hub, "guest").causes == ["not_allowed"]
    assert dial(hub, "ada", "").causes == ["wrong_password"]
    assert hub.roster() == set()


def test_the_greeting_does_not_pass_for_another_server_s(make_hub):
    hub = make_hub(name="mychess.net", motd="We left chessclub.com.")
    shown = "".join(dial(hub, "ada", "").inbox)
    assert "mychess.NET" in IcsClient(hub.connect("ics")).match("Welcome.*")[0]
    assert "chessclub.COM" in shown


def test_ctrl_c_in_telnet_is_answered(ada):
    ada.link.send(b"\xff\xf4\xff\xfd\x06")
    assert ada.link.receive().endswith(b"\xff\xfc\x06")


@pytest.fixture
def crashed(hub):
    """In mid-game between Ada, who has an account, and a guest. Returns the guest's token."""
    ada, bea = account(hub, "ada", IcsClient), IcsClient.enter(hub, "bea")
    ada.send("seek 5 0 w")
    bea.send("play 1")
    for ply, move in enumerate(["e4", "e5", "Nf3"]):
        hub.advance(10)
        (bea if ply % 2 else ada).move(move)
    token = bea.expect_info("/resume").split()[-1]
    hub.crash()
    return token


def test_a_game_survives_a_crash_and_its_clocks_wait_for_both(hub, crashed):
    ada = IcsClient.enter(hub, "ada", "pw", setup=["iset ms 1", "style 12"])
    ada.line("{Game 1 (ada vs. bea) Continuing unrated blitz match.}")
    assert [(b.san, b.left, b.ticking) for b in ada.boards] == [("Nf3", [290_000, 300_000], False)]
    bea = IcsClient.enter(hub, "bea")
    assert bea.refused("who") == "not_logged_in"
    bea.send(f"/resume {crashed}")
    assert (ada.board.ticking, bea.board.ticking, bea.board.relation) == (True, True, 1)
    bea.move("Nc6")
    assert ada.board.san == "Nc6"


def test_a_person_who_sets_no_style_is_shown_the_game_soon(hub, crashed):
    ada = IcsClient.enter(hub, "ada", "pw", setup=())
    assert not any("Continuing" in line for line in ada.take())
    hub.advance(SETUP_SECONDS)
    assert any("Last move: Nf3" in line for line in ada.take())


def test_a_lost_link_holds_the_seat_but_quitting_forfeits(hub, start, ada, bea):
    start("e4 e5")
    ada.drop()
    assert hub.lobby.tables.find(1).in_play
    bea.send("quit")
    assert bea.link.closed
    assert hub.lobby.archive.game(None, 1).result.winners == (0,)


def test_an_account_named_guest_logs_in_and_shuts_no_guest_out(hub):
    account(hub, "guest").drop()
    assert dial(hub, "guest", "wrong").causes == ["wrong_password"]
    dial(hub, "guest", "").match(r"\*{4} Starting FICS session as Guest[A-J]+\(U\) \*{4}")
    dial(hub, "guest", "pw").line("**** Starting FICS session as guest ****")


def test_a_private_hub_lets_in_an_account_named_guest_but_does_not_reveal_it(make_hub):
    hub = make_hub(access=PRIVATE)
    without = dial(hub, "guest", "wrong").inbox
    hub.lobby.accounts.add("guest", "hashed secret", None)
    assert dial(hub, "guest", "wrong").inbox == without
    dial(hub, "guest", "secret").line("**** Starting FICS session as guest ****")
