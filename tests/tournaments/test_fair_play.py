"""Nobody gets out of a loss, or uses a tournament to pester."""

import pytest

from gamehub.lobby import Cause, Topic
from gamehub.tournaments.records import Status
from tests.support.lobby import OPENING, log_in, play, register
from tests.support.tournaments import Club


@pytest.mark.parametrize("crash", [False, True])
@pytest.mark.parametrize("ruling", ["result 1.1 1-0", "remove bob", "cancel"])
def test_no_ruling_saves_a_player_from_a_rated_loss(hub, ruling, crash):
    club = Club(hub, 2, "swiss chess 5+3").order("start")
    play(club["ada"], club["bob"], OPENING)
    points, ada = club.order(ruling).points(), club["ada"]
    if crash:
        hub.crash()
        club.org, ada, _ = (log_in(hub, name) for name in ("org", "ada", "bob"))
    ada.say("/resign")
    [standing] = hub.lobby.archive.standings(ada.player.account)
    assert (standing.losses, club.points()) == (1, points)


def test_a_bot_grants_no_takeback(hub):
    club = Club(hub, 1, "swiss chess 5+3").order("bot").order("start")
    club["ada"].move(OPENING[0])
    hub.advance(1)
    assert club["ada"].refused("/takeback") is Cause.NOT_ALLOWED


def test_an_invitation_cannot_be_repeated_without_end(hub):
    club, zed = Club(hub, 0), register(hub, "zed")
    for _ in range(hub.lobby.limits.challenges.burst):
        club.order("invite zed")
        zed.say(club.line("leave"))
    assert club.refused("invite zed") is Cause.TOO_FAST
    register(hub, "yan")
    assert club.order("invite yan").entry("yan").status is Status.INVITED


def test_one_who_ignores_the_organiser_is_not_reminded_of_an_invitation(hub):
    club, zed = Club(hub, 0), register(hub, "zed")
    club.order("invite zed")
    zed.say("/ignore org")
    zed.quit()
    assert Topic.EVENT_INVITED not in log_in(hub, "zed").topics()


def test_one_address_cannot_take_all_the_hub_s_tournaments(make_hub, monkeypatch):
    hub = make_hub(limits={"events_per_account": 1})
    monkeypatch.setattr("gamehub.tournaments.organising.MAX_PER_ADDRESS", 1)
    club, new = Club(hub, 1), "/tournament new swiss chess 5+3"
    assert club["ada"].refused(new) is Cause.NOT_ALLOWED
    register(hub, "zed", host="192.168.0.2").say(new)
    club.order("cancel")["ada"].say(new)
    assert len(hub.context.tournaments.directory) == 2
