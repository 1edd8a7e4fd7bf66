"""Trying other moves in a replay."""

from playwright.sync_api import expect

from tests.support.web import WebClient
from tests.web.test_records import fools_mate

PLAYED = ["f3", "e5", "g4", "Qh4#"]


def point(tab, start, end):
    tab.square(start).and_(tab.page.locator(".movable")).click()
    tab.square(end).click()


def test_other_moves_are_tried_and_the_bot_is_asked(site, visit):
    game = fools_mate(WebClient.enter(site, "fool"), WebClient.enter(site, "mater"))
    tab = visit("student")
    page, current = tab.page, tab.page.locator(".moves [aria-current]")
    tab.expect_player("student")
    page.goto(f"{page.url.partition('#')[0]}#/game/{game}")

    tab.moves.nth(0).click()
    point(tab, "e7", "e5")
    expect(current).to_have_text("e5")
    expect(tab.moves).to_have_text(PLAYED)

    tab.moves.nth(0).click()
    point(tab, "e7", "e6")
    point(tab, "g2", "g4")
    expect(tab.moves).to_have_text(["f3", "e6", "g4"])
    expect(page.locator(".tried")).to_have_text(["e6", "g4"])
    tab.click("Ask the bot")
    expect(page.locator(".opinion strong")).to_have_text("Qh4#")
    expect(page.locator(".hinted")).to_have_count(2)
    tab.expect_accessible()
    tab.click("Try it")
    expect(tab.status).to_contain_text("mater would win")
    expect(page.locator(".hinted")).to_have_count(0)

    tab.moves.nth(1).click()
    point(tab, "d2", "d4")
    expect(tab.moves).to_have_text(["f3", "e6", "d4"])
    tab.click("Back to replay")
    expect(tab.moves).to_have_text(PLAYED)
    expect(current).to_have_text("f3")
