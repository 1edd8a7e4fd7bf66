import pytest

from gamehub.lobby import Cause, Invited
from gamehub.lobby.identity.tokens import LOGIN_SECONDS
from tests.support.lobby import TERMINAL, Member, guest, log_in, refusal, start


def token_of(member):
    return member.hub.lobby.logins.token_for(member.session)


def use(hub, name, token):
    return Member(hub).enter("log_in_by_token", name, token)


def test_a_token_outlives_a_restart_but_not_its_term(hub, ada):
    token = token_of(ada)
    hub.restart(downtime=LOGIN_SECONDS - 10)
    assert use(hub, "ada", token).player.account.name == "ada"
    hub.advance(10)
    assert refusal(use, hub, "ada", token) is Cause.NOT_LOGGED_IN


def test_the_database_alone_is_not_enough_to_make_a_token(hub, ada):
    token = token_of(ada)
    (hub.data_dir / "sessions.key").unlink()
    hub.restart()
    assert refusal(use, hub, "ada", token) is Cause.NOT_LOGGED_IN


def test_a_token_dies_with_the_password(hub, ada):
    token, tab = token_of(ada), ada.again()
    tab.drop()
    ada.say("/password pw other")
    assert refusal(use, hub, "ada", token) is Cause.NOT_LOGGED_IN
    assert tab.reload().session is None


def test_a_token_opens_no_other_account_with_the_same_password(hub, ada, bea):
    assert refusal(use, hub, "bea", token_of(ada)) is Cause.NOT_LOGGED_IN


def test_a_token_cannot_be_altered(hub, ada):
    stamp, signature = token_of(ada).split(".")
    other_login = f"{stamp}x.{signature}"
    for forged in ("", ".", "é.é", stamp, f"9{stamp}.{signature}", other_login, "9" * 5000):
        assert refusal(use, hub, "ada", forged) is Cause.NOT_LOGGED_IN


def test_a_token_does_not_get_round_a_ban(hub, ada, mod):
    token = token_of(ada)
    mod.say("/ban ada")
    assert refusal(use, hub, "ada", token) is Cause.BANNED


@pytest.mark.parametrize("disk_fails", [False, True])
def test_logging_out_ends_that_login_with_all_its_tokens_and_tabs(hub, ada, disk_fails):
    first = token_of(ada)
    hub.advance(60)
    tab, closed_tab, phone = use(hub, "ada", first), use(hub, "ada", first), ada.again()
    renewed, phones = token_of(tab), token_of(phone)
    closed_tab.drop()
    hub.store.broken = disk_fails
    ada.log_out()
    assert (tab.dismissed, phone.dismissed) == (Cause.LOGGED_OUT, None)
    assert closed_tab.reload().session is None
    for _ in range(2):
        assert {refusal(use, hub, "ada", t) for t in (first, renewed)} == {Cause.NOT_LOGGED_IN}
        assert use(hub, "ada", phones).player.account
        hub.restart()


def test_logging_out_forfeits_only_if_no_other_device_carries_on(ada, bea):
    terminal = ada.again(capabilities=TERMINAL)
    start(ada, bea)
    ada.log_out()
    terminal.move("g1f3")
    terminal.quit()
    assert bea.result().winners == (1,)


def test_a_guests_secret_opens_their_private_games_until_they_log_out(hub, cy, dee):
    secret = cy.player.secret
    start(cy, dee, "private")
    cy.say("/resign")
    hub.restart()
    back = guest(hub, "cy", secret)
    assert hub.lobby.archive.game(back.player, 1).record.private
    assert guest(hub, "eve").refused("/pgn 1") is Cause.NO_TABLE
    back.log_out()
    assert guest(hub, "cy", secret).refused("/pgn 1") is Cause.NO_TABLE


@pytest.mark.parametrize("line", ["/login ada pw", "/name zed", "/register zed pw"])
def test_a_token_does_not_outlive_a_logout_under_a_later_name(hub, ada, line):
    token = hub.lobby.logins.token_for(ada.session)
    ada.say(line)
    ada.log_out()
    assert refusal(Member(hub).enter, "log_in_by_token", "ada", token) is Cause.NOT_LOGGED_IN


def test_one_tab_taking_a_name_leaves_the_others_their_token(hub, ada):
    token = hub.lobby.logins.token_for(ada.session)
    Member(hub).enter("log_in_by_token", "ada", token).say("/name zed")
    assert Member(hub).enter("log_in_by_token", "ada", token).player is ada.player


@pytest.mark.parametrize(("who", "line"), [("ada", "/password pw new"), ("cy", "/register cy pw")])
def test_a_session_key_does_not_outlast_a_new_password(hub, request, who, line):
    member = request.getfixturevalue(who)
    key = member.session.key
    member.say(line)
    assert Member(hub).enter("take_up", key).session is None
    assert member.reload().player is member.player


def test_a_guests_secret_opens_no_invitation_after_a_logout(hub, ada, cy):
    ada.say("/new chess private")
    ada.say("/invite cy")
    cy.log_out()
    assert not guest(hub, "other", cy.player.secret).take(Invited)


def test_a_guests_secret_does_not_show_the_game_that_a_logout_lost(hub, ada, cy):
    start(ada, cy, "private")
    cy.log_out()
    other = guest(hub, "other", cy.player.secret)
    assert other.result() is None
    assert other.refused("/pgn 1") is Cause.NO_TABLE


def test_private_games_pass_from_a_guests_secret_to_their_account(hub, ada, cy):
    start(ada, cy, "private")
    ada.say("/resign")
    secret = cy.player.secret
    cy.say("/register cy pw")
    hub.restart()
    assert guest(hub, "other", secret).refused("/pgn 1") is Cause.NO_TABLE
    assert '[Black "cy"]' in log_in(hub, "cy").answer("/pgn 1")


def test_a_guests_secret_does_not_resume_after_a_logout(hub, cy, dee):
    start(cy, dee)
    hub.restart()
    cy.again().log_out()
    assert guest(hub, "next").refused(f"/resume {cy.player.secret}") is Cause.NO_TABLE
