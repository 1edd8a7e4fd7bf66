"""Moderating, and being moderated, through every door."""

import pytest

from gamehub.lobby import Penalty
from tests.support.games import account
from tests.support.people import PEOPLE
from tests.support.relay import NamedClient

CLUB = "10.0.0.7"


@pytest.fixture(params=PEOPLE)
def kind(request):
    return PEOPLE[request.param]


@pytest.fixture
def member(hub):
    account(hub, "ada").link.close()


def test_a_report_is_filed_read_and_acted_on(hub, kind, member):
    hub.lobby.accounts.set_moderator("ada", True)
    ada, bea = kind.enter(hub, "ada", "pw"), kind.enter(hub, "bea")
    zed = kind.enter(hub, "zed", host=CLUB)
    zed.say("you stink")
    bea.expect_chat("zed", "you stink")
    bea.command("/report zed rude")
    ada.expect_info("reports 1")
    ada.command("/reports 1")
    ada.expect_info("zed: you stink")
    ada.command("/ban zed 10 minutes rude")
    ada.expect_info("zed for 10 minutes")
    zed.expect_closed()
    ada.command("/whois zed")
    ada.expect_info(CLUB)


def test_a_member_gets_in_where_new_guests_do_not(hub, kind, member):
    NamedClient.enter(hub, "zed", host=CLUB)
    hub.lobby.moderation.impose(None, Penalty.BAN, "zed")
    with pytest.raises(AssertionError):
        kind.enter(hub, "fresh", host=CLUB)
    ada = kind.enter(hub, "ada", "pw", host=CLUB)
    ada.say("hello")
    ada.expect_chat("ada", "hello")
    assert hub.roster() == {"ada"}


def test_a_client_that_cannot_log_in_is_turned_away(hub):
    NamedClient.enter(hub, "zed", host=CLUB)
    hub.lobby.moderation.impose(None, Penalty.BAN, "zed")
    silent = hub.connect("relay", CLUB)
    hub.advance(5)
    assert (silent.closed, hub.roster(), len(hub.lobby.tables)) == (True, set(), 0)
