import pytest

from gamehub.lobby import Penalty
from tests.support.games import account
from tests.support.ggz import Ggz6Client, Ggz10Client, pass_time
from tests.support.mchess import MchessClient


def code(ggz, number, word):
    return str(number) if ggz is Ggz6Client else word


def test_the_greeting_of_protocol_10(hub):
    client = Ggz10Client(hub)
    assert client.raw.startswith(b"<?xml version='1.0' encoding='UTF-8'?>\n<SESSION>\n<SERVER ")
    assert client.raw.endswith(
        b"VERSION='10' STATUS='ok' TLS_SUPPORT='no'>\n<OPTIONS CHATLEN='512'/>\n</SERVER>\n"
    )


@pytest.mark.parametrize(
    ("name", "password", "kind", "number", "word"),
    [
        ("GUS", None, "guest", -1, "already logged in"),
        ("reg", None, "guest", -1, "wrong login type"),
        ("reg", "wrong", "normal", -1, "usr lookup"),
        ("nobody", "pw", "normal", -1, "user not found"),
        ("reg", "pw", "first", -1, "username already taken"),
        ("gus", "pw", "first", -1, "username already taken"),
        ("new", "x" * 129, "first", -1, "bad password"),
        ("r-e-g", "pw", "normal", -11, "bad username"),
        ("reg", None, "normal", -2, "bad options"),
        ("new", None, "other", -2, "bad options"),
        ("x" * 17, None, "guest", -11, "too long"),
        *((name, None, "guest", -11, "bad username") for name in ("a'b", "a<b", 'a"b', "hub", "")),
    ],
)
def test_a_refused_login_can_be_tried_again(hub, ggz, name, password, kind, number, word):
    MchessClient.enter(hub, "gus")
    account(hub, "reg")
    client = ggz(hub)
    assert client.log_in(name, password, kind).get("CODE") == code(ggz, number, word)
    assert client.log_in("ada").get("CODE") == ggz.OK


@pytest.mark.parametrize("chosen", [None, "s<cret&'"])
def test_a_first_login_returns_the_password_that_then_works(hub, ggz, chosen):
    first = ggz(hub)
    password = first.log_in("Ada", chosen, "first").findtext("PASSWORD")
    assert password == chosen or len(password) == 16
    again = ggz.enter(hub, "aDA", password)
    first.expect_closed()
    assert again.lists.players["aDA"]["TYPE"] == "normal"


def test_requests_wait_for_the_login_before_them(hub, ggz):
    client = ggz(hub)
    client.send("<LOGIN TYPE='first'><NAME>ada</NAME></LOGIN><LIST TYPE='room'/>")
    client.until(lambda: len(client.inbox) == 3)
    assert [e.get("ACTION", e.tag) for e in client.take()] == ["login", "MOTD", "list"]


def test_a_connection_lost_during_its_login_leaves_no_player(hub, ggz):
    account(hub, "ada").drop()
    client = ggz(hub)
    client.send("<LOGIN TYPE='normal'><NAME>ada</NAME><PASSWORD>pw</PASSWORD></LOGIN>")
    client.drop()
    hub.advance(1)
    assert hub.roster() == set()


def test_a_login_that_policy_refuses_is_told_why(make_hub, ggz):
    client = ggz(make_hub(access={"guests": False}))
    assert client.log_in("ada").get("CODE") == code(ggz, -16, "no permission")
    assert "no guests" in client.element("MOTD").text


def test_requests_out_of_turn(hub, ggz):
    client = ggz(hub)
    assert client.ask("<LIST TYPE='room'/>", "list") == code(ggz, -12, "not logged in")
    client.log_in("ada")
    assert client.log_in("bea").get("CODE") == code(ggz, -11, "already logged in")
    for request, action in ("<LIST TYPE='player'/>", "list"), ("<CHAT>a</CHAT>", "chat"):
        assert client.ask(request, action) == code(ggz, -13, "not in room")
    for request, action in ("<ENTER ROOM='99'/>", "enter"), ("<LIST TYPE='x'/>", "list"):
        assert client.ask(request, action) == code(ggz, -2, "bad options")


def test_javas_spelling_and_unknown_elements(hub):
    client = Ggz10Client(hub)
    client.send('\n  <LANGUAGE>en</LANGUAGE><WHAT><LOGIN/></WHAT><ping id="a&apos;"/>')
    assert [(e.tag, e.attrib) for e in client.take()] == [("PONG", {"ID": "a'"})]
    assert client.ask('\n  <login type="GUEST"><name>ada</name></login>', "login") == "ok"


def test_the_motd_is_never_empty_and_keeps_its_text(make_hub):
    for motd, shown in ("", "\nA command"), ("100% ]]>", "\n100%% ]]>\n"):
        ada = Ggz10Client.enter(make_hub(motd=motd), "ada")
        assert ada.element("MOTD").text.startswith(shown)
        ada.send("<MOTD/>")
        assert ada.element("MOTD").text.startswith(shown)


def test_logging_out(hub, ada):
    ada.log_out()
    assert ada.raw.endswith(b"</SESSION>\n")
    assert hub.roster() == set()


@pytest.mark.parametrize(
    ("sent", "number", "word", "why"),
    [("<A></B>", -17, "bad xml", "mismatched"), ("<A>" * 9, -2, "bad options", "nest")],
)
def test_bad_xml_ends_only_that_connection(hub, ggz, ada, bea, sent, number, word, why):
    assert ada.ask(sent, "protocol") == code(ggz, number, word)
    ada.expect_info(why)
    ada.expect_closed()
    assert bea.players() == {"bea"}


def test_the_time_to_log_in_is_limited(hub, ggz, ada):
    idler = ggz(hub)
    pass_time(hub, 59, ada)
    assert not idler.link.closed
    pass_time(hub, 2, ada)
    assert "did not log in" in idler.element("MOTD").text
    assert (idler.link.closed, ada.link.closed) == (True, False)


def test_a_full_hub_says_so_in_its_one_greeting(make_hub, ggz):
    hub = make_hub(limits={"connections": 1})
    ggz.enter(hub, "ada")
    late = ggz(hub)
    assert late.server.get("STATUS") == "full"
    assert "full" in late.element("MOTD").text
    assert late.raw.count(b"<SESSION>") == 1
    late.expect_closed()


def test_a_client_that_stops_reading_lags_and_is_not_dropped(hub, ada, bea):
    pass_time(hub, 120, bea)
    assert bea.lists.players["ada"]["LAG"] == "5"
    pass_time(hub, 3600, bea)
    assert hub.roster() == bea.players() == {"ada", "bea"}
    assert ada.link.receive().count(b"<PING/>") == 1


def test_lag_is_reported_only_when_it_changes(hub, ada, bea):
    lags = []
    hub.advance(5)
    for delay in 0, 0.75, 0.75, 3, 0:
        bea.pump()
        hub.advance(delay)
        ada.pump()
        lags.append([e[0].get("LAG") for e in bea.take() if e.get("ACTION") == "lag"])
        hub.advance(30 - delay)
    assert lags == [[], ["2"], [], ["4"], ["1"]]


@pytest.fixture
def host(hub):
    host = account(hub, "host", Ggz10Client)
    hub.lobby.accounts.set_moderator("host", True)
    return host


def test_a_moderator_is_listed_as_one_at_once(host):
    host.pump()
    assert host.lists.players["host"].items() >= {"TYPE": "host", "PERMS": "0x00000097"}.items()


def test_only_a_moderator_has_powers(hub, host):
    ada = Ggz10Client.enter(hub, "ada")
    assert ada.ask("<ADMIN ACTION='gag' PLAYER='host'/>", "admin") == "no permission"
    assert host.ask("<ADMIN ACTION='gag' PLAYER='nobody'/>", "admin") == "usr lookup"
    grant = "<ADMINPERM PLAYER='ada' PERM='edit_tables' VALUE='true'/>"
    assert host.ask(grant, "admin") == "no permission"


def test_gag_and_ungag(host, ggz, ada):
    assert host.ask("<ADMIN ACTION='gag' PLAYER='ADA'/>", "admin") == "ok"
    assert ada.ask("<CHAT>one</CHAT>", "chat") == code(ggz, -16, "no permission")
    ada.launch("Chess", description="one")
    assert host.ask("<ADMIN ACTION='ungag' PLAYER='ada'/>", "admin") == "ok"
    ada.shout("two")
    host.pump()
    assert (host.heard, ada.tables()[1].description) == ([("ada", "two")], "no clock")


def test_a_gag_is_lifted_from_one_who_has_gone(hub, host, ggz, ada):
    host.ask("<ADMIN ACTION='gag' PLAYER='ada'/>", "admin")
    ada.drop()
    assert host.ask("<ADMIN ACTION='ungag' PLAYER='ada'/>", "admin") == "ok"
    assert ggz.enter(hub, "ada").ask("<CHAT>hi</CHAT>", "chat") == ggz.OK


def test_one_who_is_gagged_reserves_a_seat_for_nobody_else(host, ggz, ada):
    host.ask("<ADMIN ACTION='gag' PLAYER='ada'/>", "admin")
    assert ada.try_launch("Chess", ["open", "reserved rude"]) == code(ggz, -16, "no permission")
    assert ada.try_launch("Chess", ["reserved ADA", "bot"]) == ggz.OK


@pytest.mark.parametrize("action", ["kick", "ban"])
def test_kick_and_ban(hub, host, ggz, ada, action):
    request = f"<ADMIN ACTION='{action}' PLAYER='ada'><REASON>too noisy</REASON></ADMIN>"
    assert host.ask(request, "admin") == "ok"
    ada.expect_info("too noisy")
    ada.expect_closed()
    assert b"</SESSION>" not in ada.raw, "ggz-gtk would take itself to be still connected"
    assert (ggz(hub).log_in("ada").get("CODE") == ggz.OK) == (action == "kick")


def test_a_banned_address_is_told_why(hub, ggz):
    hub.lobby.moderation.impose(None, Penalty.BAN, "192.0.2.0/24", reason="spam")
    assert "spam" in ggz(hub, "192.0.2.7").element("MOTD").text


def test_a_password_from_a_public_address_earns_a_warning(hub, ggz):
    account(hub, "reg")
    ggz.enter(hub, "reg", "pw", host="203.0.113.7").expect_info("client-password")
