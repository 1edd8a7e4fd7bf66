"""Finding an opponent in the page: pairing, challenges, rematches, and the chat around them."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, register
from tests.support.web import WebClient


def challenges(tab, within="body"):
    return tab.page.locator(f"{within} .challenges li:visible")


def test_equal_terms_are_paired_with_the_lobby_in_view_until_then(site, visit):
    tab, rival = visit("ana"), WebClient.enter(site, "abe")
    tab.click("5+3")
    expect(tab.status).to_contain_text("Waiting")
    rival.open("reversi")
    expect(tab.button("Join table")).to_be_visible()
    tab.expect_accessible()
    tab.click("Cancel")
    expect(tab.status).to_have_count(0)

    tab.page.locator(".game").get_by_text("Chess", exact=True).click()
    for choice in ("Custom", "Black"):
        tab.choose(choice)
    tab.page.get_by_label("Minutes each").fill("2.5")
    tab.page.get_by_label("Seconds a move").fill("7")
    tab.click("Play anyone")
    expect(tab.page.locator(".seek")).to_contain_text("2.5+7")
    tab.page.reload()
    expect(tab.status).to_contain_text("Waiting")
    tab.click("Account:")
    rival.ask("play", game="chess", clock={"seconds": 150, "increment": 7}, seat=0)
    rival.move("e2e4")
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.move("e7e5")


def test_any_side_is_drawn_against_a_bot_too(visit):
    tab = visit("andy")
    tab.expect_player("andy")
    tab.page.evaluate("Math.random = () => 0.99")
    tab.start("TicTacToe", "Play a bot", "Any")
    tab.await_turn()
    expect(tab.moves).to_have_count(1)


def test_a_challenge_is_declined_withdrawn_and_at_last_accepted(visit):
    cal, cy = visit("cal"), visit("cy", **PHONE)

    def challenge(*choices):
        cal.click("Challenge")
        if choices:  # Otherwise it has the last terms.
            cal.page.get_by_role("dialog").get_by_role("combobox").select_option("chess")
        for choice in choices:
            cal.choose(choice)
        cal.click("Send challenge")
        expect(challenges(cal)).to_contain_text("cy")

    cal.page.locator(".person", has_text="cy").click()
    challenge("3+2", "White")
    for words in ("cal", "Chess", "3+2", "Casual", "Black"):
        expect(challenges(cy)).to_contain_text(words)
    expect(cy.page).to_have_title(re.compile("^cal"))
    expect(cy.log.locator("[data-topic=invited]")).to_have_count(0)
    expect(cal.page.get_by_role("heading", name="Pick a game")).to_be_visible()
    cy.click("Decline")
    expect(cal.log.locator("[data-topic=challenge_declined]")).to_have_count(1)
    expect(challenges(cal)).to_have_count(0)

    cy.say("sorry, again?")
    cal.log.get_by_role("button", name="cy").click()
    challenge()
    cy.page.reload()
    expect(challenges(cy)).to_contain_text("3+2")
    cal.click("Withdraw")
    expect(challenges(cy)).to_have_count(0)

    cy.follow("Leaderboards")
    cy.click("Account:")
    challenge()
    expect(challenges(cy, "dialog")).to_be_in_viewport(ratio=1)
    cy.expect_accessible()
    cy.click("Accept")
    cal.move("e2e4")
    cal.follow("Lobby")
    expect(cal.page.locator(".my-games")).to_contain_text("Their move")
    cy.move("e7e5")
    expect(cal.page.locator(".my-games").get_by_role("timer")).to_be_visible()
    expect(cal.page).to_have_title(re.compile(r"^Your move \(\d:\d\d\)"))
    cal.follow("Your table")
    cal.await_turn()


def test_a_name_leads_to_a_challenge_wherever_it_stands(site, visit):
    rival, tab = register(site, "nat"), visit("ned")
    rival.open("tictactoe")
    tab.page.locator(".rows").get_by_role("button", name="nat").click()
    tab.click("Challenge")
    expect(tab.page.get_by_role("dialog")).to_have_accessible_name("Challenge nat")
    tab.page.keyboard.press("Escape")
    tab.page.evaluate("location.hash = '#/player/nat'")
    tab.click("Challenge", "Send challenge")
    assert [each["sender"] for each in rival.message("challenges")["received"]] == ["ned"]
    rival.command("/accept")
    tab.page.locator(".plate").get_by_role("button", name="nat").click()
    expect(tab.page.get_by_role("dialog").get_by_role("button", name="Challenge")).to_be_visible()


def test_a_challenge_waits_out_a_game_and_a_rematch_is_answered_at_the_table(site, visit):
    tab, rival, third = visit("ria"), WebClient.enter(site, "rob"), WebClient.enter(site, "roy")
    tab.start("TicTacToe", "Invite a friend")
    rival.join(tab.token())
    tab.move("a1")
    rival.move("b2")
    tab.await_turn()
    board = tab.square("a1").bounding_box()
    third.ask("challenge", name="ria", game="reversi")
    tab.click("Challenges: 1 received")
    expect(challenges(tab)).to_contain_text("roy")
    assert tab.square("a1").bounding_box() == board
    third.send("quit")
    expect(challenges(tab)).to_have_count(0)
    tab.page.keyboard.press("Escape")

    rival.command("/resign")
    rival.await_result()
    tab.click("Rematch", "Cancel rematch")
    rival.info("challenge_withdrawn")
    tab.click("Rematch")
    expect(tab.button("Cancel rematch")).to_be_visible()
    rival.say("gg")
    expect(tab.log.locator(".to-table")).to_contain_text("gg")
    rival.command("/decline")
    expect(tab.button("Rematch")).to_be_visible()
    expect(tab.moves).to_have_count(2)
    rival.command("/rematch")
    expect(tab.button("Decline rematch")).to_be_visible()
    tab.expect_accessible()
    tab.click("Accept rematch")
    rival.move("c3")
    expect(tab.moves).to_have_text(["c3"])


def test_a_latecomer_sees_earlier_chat_once(site, visit):
    early = WebClient.enter(site, "eli")
    early.say("before you came")
    tab = visit("eve")
    expect(tab.log.locator(".earlier").last).to_contain_text("before you came")
    early.say("since you came")
    expect(tab.log.locator(".said")).to_contain_text("since you came")
    tab.page.reload()
    rooms = tab.page.get_by_role("group", name="Rooms").get_by_role("button")
    for room in (rooms.nth(1), rooms.first):
        room.click()
        expect(room).to_have_attribute("aria-current", "true")
    expect(tab.log.get_by_text("you came")).to_have_text(["before you came", "since you came"])


def test_a_line_typed_for_a_table_never_goes_to_the_room(site, visit):
    tab, host = visit("liz"), WebClient.enter(site, "lou")
    tab.say(f"/watch {host.open('chess')}")
    audience = tab.page.get_by_label("Send to").locator(":checked")
    expect(audience).to_have_text("Table")
    tab.box.fill("just between us")
    host.command("/leave")
    tab.page.get_by_role("heading", name="Pick a game").wait_for()
    tab.box.press("Enter")
    expect(tab.page.locator(".chat .warning")).to_be_visible()
    expect(tab.box).to_have_value("just between us")
    tab.say("for all", to="Lobby")
    assert host.message("chat")["text"] == "for all"


def test_the_entrance_says_where_a_link_leads(site, visit):
    host = WebClient.enter(site, "ida")
    host.open("reversi", private=True)
    tab = visit(address=f"http://127.0.0.1:{site.ports['web']}/#/join/{host.invitation}")
    greeting = tab.page.locator(".entrance > p")
    expect(greeting).to_contain_text("Reversi, with ida")
    tab.page.evaluate("location.hash = '#/join/madeup'")
    expect(greeting).to_contain_text("no table")
