"""Tournaments, with no typed command."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.support.browser import PHONE, register

ZONE = "Asia/Kolkata"


def organise(client, game="chess", **settings):
    clock = {"seconds": 600, "increment": 0}
    client.ask("organise", **{"system": "swiss", "game": game, "clock": clock} | settings)
    return client.message("organised")["number"]


def order(client, action, number, rest=""):
    client.ask("say", text=f"/tournament {action} {number} {rest}")


def test_from_the_form_to_the_podium(visit, site):
    org = visit(timezone_id=ZONE)
    org.enter("org", "Register", "secret")
    org.click("Organise")
    org.page.get_by_label("Name", exact=True).fill("<i>Night</i>")
    org.choose("At a set time")
    starts = (datetime.now(ZoneInfo(ZONE)) + timedelta(days=2)).replace(second=0, microsecond=0)
    org.page.get_by_label("Date and time").fill(starts.strftime("%Y-%m-%dT%H:%M"))
    org.page.get_by_label("I play too").uncheck()
    org.expect_accessible()
    org.click("Create tournament")
    expect(org.page.get_by_role("heading", level=1)).to_have_text("<i>Night</i>")
    expect(org.page.get_by_role("timer")).to_have_text("1d 23h")
    address, bob = org.page.url, register(site, "bob")
    number = int(address.rpartition("/")[2])
    assert bob.ask("preview", number=number)["starts"] == starts.timestamp()

    ada = visit(address=address, **PHONE)
    expect(ada.page.locator(".entrance")).to_contain_text("<i>Night</i>")
    ada.enter("ada")
    ada.click("Join")
    expect(ada.button("Leave")).to_be_visible()
    ada.page.get_by_label("Talk to the tournament").fill("<b>hello</b>")
    ada.click("Send to the tournament")
    expect(org.page.get_by_label("Tournament chat log")).to_have_text("ada <b>hello</b>")
    order(bob, "join", number)
    ada.follow("Leaderboards")
    org.click("Start now")

    expect(ada.page.locator(".tournament-line")).to_contain_text("Round 1, board 1")
    expect(ada.page.locator(".countdown.own")).to_contain_text("forfeit")
    expect(ada.button("Abort")).to_have_count(0)
    expect(org.page.get_by_label("Chat log", exact=True)).not_to_contain_text("Swiss")
    org.follow("Pairings")
    expect(org.page.locator(".first .awaited")).to_contain_text(re.compile(r"\d:\d\d"))
    org.click("Result of board 1.1")
    expect(org.button("Play on a real board")).to_be_visible()
    org.page.keyboard.press("Escape")
    org.follow("Boards")
    ada.move("e2e4")
    bob.move("e7e5")
    expect(org.page.locator(".miniature").locator('[aria-label="e5, black pawn"]')).to_be_visible()
    bob.say("/resign")
    expect(ada.button("Back to tournament")).to_be_visible()
    expect(ada.button("Rematch")).to_have_count(0)
    ada.click("Back to tournament")
    expect(ada.page.locator(".place-1 .name")).to_have_text("ada")
    ada.expect_accessible()

    org.follow("Pairings")
    org.click("Result of board 1.1")
    org.page.get_by_role("radio", name="bob won").check()
    org.click("Save result")
    expect(ada.page.locator(".place-1 .name")).to_have_text("bob")
    with org.page.expect_download() as download:
        org.click("Download PGN")
    assert "1... e5" in download.value.path().read_text()
    org.page.evaluate("location.hash = '#/player/bob'")
    expect(org.page.get_by_role("link", name="Night")).to_contain_text("1st")


def test_an_invitation_a_bye_and_a_game_on_a_real_board(visit, site):
    org, away = register(site, "boss"), register(site, "away")
    number = organise(org, by_invitation=True, title="Closed")
    cyd = visit("cyd")
    cyd.expect_player("cyd")
    for name in ("cyd", "away"):
        order(org, "invite", number, name)
    order(away, "join", number)
    away.link.close()
    cyd.page.locator(".notice").get_by_role("button", name="Join").click()
    expect(cyd.page.locator(".tournaments-panel .tag")).to_have_text("Entered")
    cyd.follow("Closed")
    cyd.click("Take a bye", "Take the bye", "Cancel bye")
    expect(cyd.button("Cancel bye")).to_have_count(0)
    order(org, "start", number)
    expect(cyd.page.locator(".tournament-line")).to_be_visible()
    expect(cyd.page.locator(".panel > .buttons > *")).to_have_count(0)
    order(org, "offline", number, "1.1")
    cyd.follow("Pairings")
    expect(cyd.page.locator(".pairings .own .tag")).to_have_text("real board")


def test_the_next_round_takes_a_player_from_their_finished_table(visit, site):
    org = register(site, "chief")
    number = organise(org, system="round-robin", cycles=2, pause=600)
    order(org, "bot", number, "easy")
    fay = visit("fay", f"http://127.0.0.1:{site.ports['web']}/#/tournament/{number}")
    fay.click("Join")
    expect(fay.button("Leave")).to_be_visible()
    order(org, "start", number)
    fay.click("Resign")
    fay.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(fay.button("Back to tournament")).to_be_visible()
    order(org, "next", number)
    expect(fay.page.locator(".tournament-line")).to_contain_text("Round 2")
    order(org, "cancel", number)


def test_a_projector_recovers_from_a_reload_a_lost_link_and_a_crash(visit, site, proxy):
    dee, eve = register(site, "dee"), register(site, "eve")
    number = organise(dee, "lastcell", system="round-robin", cycles=4, pause=0)
    for player in (dee, eve):
        order(player, "join", number)
    wall = visit("wall", f"{proxy.address}#/projector/{number}")
    points = wall.page.locator(".leaders strong")
    expect(points).to_have_text(["0", "0"])
    expect(wall.page.locator(".interlude")).not_to_contain_text("127.0.0.1")
    wall.page.reload()
    order(dee, "start", number)
    expect(wall.page.locator(".miniature .board")).to_be_in_viewport(ratio=1)
    wall.expect_accessible()
    wall.await_code()
    proxy.cut()
    order(dee, "result", number, "1.1 1/2")
    order(eve, "agree", number, "1.1 1/2")
    expect(points).to_have_text(["½", "½"])
    site.kill()
    site.start()
    expect(wall.page.locator(".banner")).to_be_hidden()
    order(dee.new_tab(site), "result", number, "1.1 --")
    order(eve.new_tab(site), "agree", number, "1.1 --")
    expect(points).to_have_text(["0", "0"])
