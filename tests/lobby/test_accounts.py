import pytest

from gamehub.lobby import Cause, Topic
from tests.support.lobby import TERMINAL, guest, log_in, refusal, register, start
from tests.support.mchess import MchessClient
from tests.support.relay import NamedClient, PageClient


@pytest.fixture
def alice(hub):
    register(hub, "alice").quit()


@pytest.mark.usefixtures("alice")
@pytest.mark.parametrize("name", ["alice", "ALICE", "AIice", "a1ice", "alice_", "al.ice"])
def test_a_registered_name_and_its_look_alikes_need_the_password(hub, name):
    assert refusal(guest, hub, name) is Cause.NAME_REGISTERED
    assert refusal(log_in, hub, name, "guess") is Cause.WRONG_PASSWORD
    assert log_in(hub, name).player.name == (name if name == "ALICE" else "alice")


def test_an_account_cannot_take_a_guests_name_by_looking_like_it(hub):
    register(hub, "guest_1").quit()
    guest(hub, None)
    log_in(hub, "guest-1")
    assert hub.roster() == {"guest-1", "guest_1"}


@pytest.mark.parametrize("name", ["10.0.0.1", "128.0.0.0/1"])
def test_a_name_cannot_be_an_address(hub, name):
    assert refusal(guest, hub, name) is Cause.BAD_NAME


@pytest.mark.usefixtures("alice")
def test_a_stranger_cannot_lock_the_owner_out(hub):
    causes = [refusal(log_in, hub, "alice", "guess", host="127.0.0.9") for _ in range(6)]
    assert causes == [Cause.WRONG_PASSWORD] * 5 + [Cause.TOO_FAST]
    assert refusal(log_in, hub, "alice", host="127.0.0.9") is Cause.TOO_FAST
    assert all(log_in(hub, "alice").player.account for _ in range(10))


def test_a_name_in_use_cannot_be_registered_by_someone_else(hub, cy):
    guest(hub, "alice")
    assert cy.refused("/register a1ice pw") is Cause.NAME_IN_USE


def racing(member, line):
    """Begin a command that must wait for a hash. Returns a list that gets its refusal."""
    causes = []
    work = member.hub.context.commands.say_here(member.session, line)
    work.addErrback(lambda failure: causes.append(failure.value.cause))
    return causes


def test_of_two_racing_for_a_name_one_wins(hub, cy, dee):
    causes = [racing(racer, "/register prize pw") for racer in (cy, dee)]
    hub.advance(1)
    assert (causes, hub.roster()) == ([[], [Cause.NAME_REGISTERED]], {"prize", "dee"})


def test_a_guest_who_takes_the_name_during_the_hashing_keeps_it(hub, cy):
    causes = racing(cy, "/register prize pw")
    guest(hub, "prize")
    hub.advance(1)
    assert causes == [Cause.NAME_IN_USE]


def test_a_ban_during_the_hashing_stops_the_registration(hub, mod):
    eve = guest(hub, "eve", host="192.0.2.7")
    causes = racing(eve, "/register eve pw")
    mod.say("/ban 192.0.2.7")
    hub.advance(1)
    assert (causes, hub.lobby.accounts.find("eve")) == ([Cause.BANNED], None)


@pytest.mark.usefixtures("alice")
def test_a_login_whose_connection_has_gone_leaves_no_ghost(hub):
    client = NamedClient(hub.connect("relay"))
    client.send("hello alice pw")
    client.drop()
    hub.advance(1)
    assert list(hub.lobby.players) == []


@pytest.mark.usefixtures("alice")
def test_lines_sent_behind_a_login_wait_for_it(hub):
    client = NamedClient(hub.connect("relay"))
    client.link.send(b"hello alice pw\nsay hi\n")
    client.expect_chat("alice", "hi")


def test_a_password_is_changed_and_an_account_deleted_only_with_the_password(hub, ada):
    for line in ("/password guess new", "/unregister guess"):
        assert ada.refused(line) is Cause.WRONG_PASSWORD
    ada.say("/password pw new")
    assert refusal(log_in, hub, "ada", "pw") is Cause.WRONG_PASSWORD
    ada.say("/unregister new")
    assert ada.topics() == [Topic.PASSWORD_CHANGED, Topic.ACCOUNT_DELETED]
    ada.quit()
    assert guest(hub, "ada").player.account is None


def test_a_session_that_closes_while_its_password_is_checked_deletes_nothing(hub, ada):
    ada.drop()
    ada.run(lambda: hub.lobby.account_changes.unregister(ada.session, stay_as_guest=True))
    assert ada.reload().player.account == hub.lobby.accounts.get("ada")


def test_changing_the_password_ends_the_other_sessions_and_no_game(hub, ada, bea):
    thief = ada.again(capabilities=TERMINAL)
    start(ada, bea)
    ada.say("/password pw new")
    assert (thief.dismissed, ada.dismissed) == (Cause.LOGGED_OUT, None)
    ada.move("g1f3")


@pytest.mark.parametrize("terms", ["", "3d"])
def test_an_account_cannot_be_deleted_in_mid_game(ada, bea, terms):
    start(ada, bea, terms)
    assert ada.refused("/unregister pw") is Cause.IN_PLAY


def test_a_guest_who_registers_is_the_account_in_every_tab(hub, cy):
    secret, tab = cy.player.secret, cy.again()
    cy.say("/register cyril pw")
    assert (tab.player.account.name, hub.roster()) == ("cyril", {"cyril"})
    assert guest(hub, "cy", secret).player.account is None


def test_another_name_makes_only_that_session_a_guest(hub, ada):
    phone = ada.again()
    ada.say("/name incognito")
    assert (ada.player.account, phone.player.account.name) == (None, "ada")
    assert hub.roster() == {"ada", "incognito"}


def test_a_guest_who_logs_in_while_waiting_keeps_the_seat(hub, ada, bea, cy):
    ada.quit()
    cy.say("/new chess")
    cy.say("/login ada pw")
    bea.say("/join 1")
    assert (cy.table.match.names, cy.table.match.record.rated) == (["ada", "bea"], True)
    assert hub.lobby.players.find("cy") is None


def test_a_hub_without_guests_shows_them_nothing_until_they_log_in(make_hub):
    hub = make_hub(access={"guests": False})
    assert refusal(guest, hub, "ada") is Cause.NAME_REGISTERED
    outsider = guest(hub, None)
    for line in ("hi there", "/who", "/new chess"):
        assert outsider.refused(line) is Cause.NOT_LOGGED_IN
    assert outsider.refused("/name eve") is Cause.NAME_REGISTERED
    silent = PageClient(hub)
    hub.advance(10)
    ada, eve = MchessClient(hub.connect("mchess")), MchessClient(hub.connect("mchess"))
    ada.command("/register ada pw")
    ada.frame("GAME")
    ada.shout("members only")
    ada.ask("NEWG", "ada", "NEWG")
    assert ([keyword for keyword, _ in eve.take()], silent.take()) == (["DUDE", "MESG"], [])
    assert (outsider.heard, hub.roster()) == ([], {"ada"})


def test_registration_can_be_turned_off(make_hub):
    ada = guest(make_hub(access={"registration": False}), "ada")
    assert ada.refused("/register ada pw") is Cause.NOT_ALLOWED
