"""Several games at once, takebacks, and moves by chance."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, register
from tests.support.web import WebClient

ONE_DAY = {"seconds": 24 * 3600, "correspondence": True}


def test_correspondence_games_go_on_beside_the_lobby_and_each_other(site, visit):
    tab, rival = visit(**PHONE), register(site, "bo")
    rows, count = tab.page.locator(".my-games li"), tab.page.locator("header .count")
    tab.enter("al", "Register", "secret")
    tab.start("Chess", "Invite a friend", "3 days")
    rival.join(tab.token())
    tab.move("e2e4")
    expect(tab.page.locator(".clock.running")).to_have_text(re.compile("2d 23h|3d 0h"))
    expect(tab.button("Take back")).to_have_count(0)
    chess = rival.table["table"]["number"]
    tab.click("Back to the lobby")
    rival.open("reversi", ["open", "me"], clock=ONE_DAY)
    rival.command("/invite al")
    tab.click("Accept")
    tab.await_turn()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360

    tab.follow("Lobby")
    expect(rows).to_have_text([re.compile("Reversi.*Your move.* left"), re.compile("Chess")])
    expect(count).to_have_text("1")
    rival.ask("move", move="e7e5", table=chess)
    expect(count).to_have_text("2")
    rows.filter(has_text="Reversi").get_by_role("button").click()
    tab.move("d3")
    tab.click("Next game")
    expect(tab.moves).to_have_text(["e4", "e5"])
    tab.click("Resign", "Resign")
    expect(tab.status).to_contain_text("bo wins")
    tab.follow("Lobby")
    expect(rows).to_have_count(1)
    expect(count).to_have_count(0)
    tab.log_out()
    expect(tab.entrance).to_be_visible()


def test_a_guest_can_step_out_of_a_live_game_but_has_no_days_a_move(visit):
    tab = visit("cy")
    tab.start("Reversi", "Play a bot", "Easy")
    tab.await_turn()
    tab.follow("Lobby")
    tab.page.locator(".game", has_text="Reversi").click()
    expect(tab.page.get_by_role("radio", name="3 days")).to_be_disabled()
    tab.click("Close", "Play at table")
    tab.move("d3")


def test_a_takeback_is_asked_and_allowed_in_a_casual_game(site, visit):
    tab, rival = visit(), register(site, "eve")
    tab.enter("di", "Register", "secret")
    tab.page.locator(".game").get_by_text("Chess", exact=True).click()
    tab.page.get_by_label("Casual").check()
    tab.choose("White")
    tab.click("Invite a friend")
    rival.join(tab.token())
    tab.move("e2e4")
    rival.move("e7e5")
    rival.command("/takeback")
    tab.click("Allow takeback")
    expect(tab.moves).to_have_text(["e4"])
    expect(tab.square("e7")).to_have_accessible_name("e7, black pawn")
    tab.click("Take back")
    expect(tab.button("Takeback asked")).to_be_disabled()
    rival.command("/takeback")
    expect(tab.moves).to_have_count(0)
    tab.move("d2d4")
    expect(tab.moves).to_have_text(["d4"])


def test_moves_by_chance_have_no_column_and_begin_no_round(site, visit):
    tab, rival = visit("flo"), WebClient.enter(site, "fred")
    tab.start("Coin Toss", "Invite a friend")
    rival.join(tab.token())
    tab.move("a1")
    rival.move("1")
    tab.await_turn()
    expect(tab.page.locator(".moves .chance")).to_have_count(3)
    expect(tab.page.locator(".moves span")).to_have_text(["1"])
    tab.moves.nth(2).click()
    expect(tab.page.locator(".stage .cell")).to_have_text(["A", "", ""])
