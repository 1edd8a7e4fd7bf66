import pytest

from gamehub.lobby import Cause
from gamehub.lobby.identity.tokens import LOGIN_SECONDS
from tests.support.lobby import TERMINAL, Member, guest, refusal, start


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
