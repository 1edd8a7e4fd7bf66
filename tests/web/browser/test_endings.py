"""Countdowns, aborts, claims, answers to offers, and dropouts."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.web import WebClient


def countdown(tab, own):
    return tab.page.locator(".countdown.own" if own else ".panel .countdown")


def seconds_on(line):
    return int(line.get_by_role("timer").inner_text().split()[0])


def under_way(site, tab, name):
    """Chess without a clock, with the tab to move. Returns its rival."""
    rival = WebClient.enter(site, name)
    tab.start("Chess", "Invite a friend")
    rival.join(tab.token())
    tab.move("e2e4")
    rival.move("e7e5")
    tab.await_turn()
    return rival


@pytest.mark.parametrize(("name", "options"), [("al", {}), ("amy", PHONE)], ids=["desk", "phone"])
def test_a_first_move_is_counted_down_until_it_is_made(site, visit, name, options):
    tab, rival = visit(name, **options), WebClient.enter(site, f"{name}2")
    own, theirs = countdown(tab, own=True), countdown(tab, own=False)
    tab.start("Chess", "Invite a friend", "1+0")
    rival.join(tab.token())
    expect(own).to_be_in_viewport(ratio=1)
    expect(theirs).to_be_hidden()
    board = tab.square("a1").bounding_box()
    tab.move("e2e4")
    expect(own).to_be_hidden()
    expect(theirs).to_contain_text(rival.name)
    assert tab.square("a1").bounding_box() == board
    expect(tab.button("Resign")).to_have_count(0)
    rival.move("e7e5")
    expect(theirs).to_be_hidden()
    expect(tab.button("Resign")).to_be_visible()
    expect(tab.button("Abort")).to_have_count(0)
    expect(tab.button("Hurry opponent")).to_have_count(0)


def test_an_aborted_game_offers_a_rematch_and_no_replay(site, visit):
    tab, rival = visit("bo"), WebClient.enter(site, "bea")
    replay = tab.page.get_by_role("link", name="Replay")
    tab.start("Chess", "Invite a friend")
    rival.join(tab.token())
    tab.move("e2e4")
    tab.click("Abort")
    assert rival.await_result()["verdict"] == "void"
    expect(tab.button("Rematch")).to_be_visible()
    expect(tab.page.locator(".verdict")).to_have_attribute("data-outcome", "over")
    expect(replay).to_have_count(0)

    tab.click("Rematch")
    rival.join(rival.message("invitation")["table"])
    expect(tab.button("Abort")).to_be_visible()
    tab.follow("Lobby")
    expect(tab.page.locator(".my-games")).to_be_visible()
    rival.command("/abort")
    expect(tab.page.locator(".notice", has_text="bea v bo")).to_be_visible()
    expect(replay).to_have_count(0)


def test_a_claim_is_made_against_the_player_to_move(site, visit):
    tab = visit("cy")
    rival = under_way(site, tab, "cal")
    expect(tab.button("Hurry opponent")).to_be_disabled()
    tab.move("g1f3")
    tab.click("Hurry opponent")
    assert rival.until(lambda: rival.table.get("countdown"))["seat"] == 1
    expect(countdown(tab, own=False)).to_be_visible()
    expect(tab.button("Hurry opponent")).to_be_disabled()
    rival.move("b8c6")
    expect(countdown(tab, own=False)).to_be_hidden()
    rival.drop()
    assert 0 < seconds_on(tab.page.locator(".held-seats")) <= 120


def test_an_idler_sees_a_claim_wherever_they_are(site, visit):
    tab = visit("di", **PHONE)
    rival, own = under_way(site, tab, "dot"), countdown(tab, own=True)
    tab.follow("Lobby")
    expect(tab.page.locator(".my-games")).to_be_visible()
    rival.command("/claim")
    tab.click("Back to the game")
    expect(own).to_be_in_viewport(ratio=1)
    later = seconds_on(own) - 2
    own.get_by_role("timer").get_by_text(re.compile(f"^{later} ")).wait_for()
    tab.page.reload()
    expect(own).to_be_visible()
    assert 0 < seconds_on(own) <= later
    tab.box.scroll_into_view_if_needed()
    expect(own).to_be_in_viewport(ratio=1)
    tab.follow("Leaderboards")
    expect(own).to_be_in_viewport(ratio=1)
    tab.click("Back to the game")
    tab.move("g1f3")
    expect(own).to_be_hidden()


def test_offers_are_declined_and_accepted(site, visit):
    tab = visit("ed")
    rival = under_way(site, tab, "eli")
    tab.click("Offer draw")
    tab.move("g1f3")
    expect(tab.button("Draw offered")).to_be_disabled()
    rival.command("/decline")
    expect(tab.status).to_contain_text(rival.info("draw_declined")["text"])
    expect(tab.button("Offer draw")).to_be_enabled()

    rival.command("/draw")
    rival.move("b8c6")
    rival.until(lambda: len(rival.steps) == 4)
    rival.command("/takeback")
    tab.click("Decline takeback")
    rival.info("takeback_declined")
    tab.click("Decline draw")
    rival.info("draw_declined")
    rival.command("/draw")
    tab.click("Accept draw")
    assert rival.await_result()["verdict"] == "drawn"
    expect(tab.page.locator(".verdict")).to_have_attribute("data-outcome", "drawn")
    tab.click("New opponent")
    expect(tab.page.locator(".seek")).to_be_visible()


def test_a_bot_answers_a_draw_offer_and_cannot_be_claimed_against(visit):
    tab = visit("flo")
    tab.start("Chess", "Play a bot", "Easy")
    tab.move("e2e4")
    tab.await_turn()
    tab.click("Offer draw")
    expect(tab.log.locator("[data-topic=draw_declined]")).to_be_visible()
    expect(tab.button("Offer draw")).to_be_enabled()
    expect(tab.button("Hurry opponent")).to_have_count(0)


def test_a_dropout_s_plate_keeps_the_name_and_loses_the_clock(site, visit):
    tab = visit("gus", **PHONE)
    rivals = [WebClient.enter(site, name) for name in ("gia", "gil", "guy")]
    tab.start("Martian Chess", "Invite a friend", "4", "5+3")
    token = tab.token()
    for rival in rivals:
        rival.join(token)
    tab.move("c3d4")
    for rival in rivals:
        rival.move(rival.await_turn()[0])
    tab.await_turn()
    rivals[0].command("/resign")
    plate = tab.page.locator(".stage .plate", has_text="gia")
    expect(plate.locator(".tag")).to_have_text("bot")
    expect(plate.locator(".clock")).to_have_count(0)
    expect(tab.page.locator(".stage .clock")).to_have_count(3)
    tab.click("Resign", "Resign", "Watch the rest")
    expect(tab.page.locator(".stage .clock")).to_have_count(2)
    tab.follow("Lobby")
    expect(tab.page.locator(".table")).to_have_count(0)
    rivals[1].command("/resign")
    tab.follow("Replay")
    expect(tab.page.locator(".panel")).to_contain_text(re.compile(r"Game \d"))
    expect(plate.locator(".tag")).to_have_text("bot")
