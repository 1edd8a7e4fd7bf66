"""Every screen and dialog away from the table: on a phone, and to axe-core in both themes."""

import pytest
from playwright.sync_api import expect

from gamehub.doors.web.views.rows import MAX_PEOPLE
from gamehub.service.admin.client import ask
from gamehub.service.admin.messages import SetModerator
from tests.support.browser import PHONE, register
from tests.support.web import WebClient
from tests.web.test_records import fools_mate

LONG_NAME = "Wolfgang_Amadeus"

# Whether it is cut off or leaves the header, and how much else there it overlaps.
COVERED = """(toast) => {
  const box = toast.getBoundingClientRect();
  const header = document.querySelector("header").getBoundingClientRect();
  const meets = ({ left, right, top, bottom }) =>
    left < box.right && right > box.left && top < box.bottom && bottom > box.top;
  const controls = [...document.querySelectorAll("header :is(a, button, .toast)")]
    .filter((control) => !toast.contains(control) && meets(control.getBoundingClientRect()));
  const spills = toast.scrollHeight > toast.clientHeight || toast.scrollWidth > toast.clientWidth;
  return [spills || box.top < 0 || box.bottom > header.bottom, controls.length];
}"""


@pytest.fixture(scope="module")
def rivals(site):
    """Two accounts with a few rated games, of which the first account has lost two."""
    one, other = register(site, LONG_NAME), register(site, "vic")
    for white, black in ((one, other), (other, one), (one, other)):
        fools_mate(white, black)
    return one, other


def check(tab, text):
    tab.page.get_by_text(text).last.wait_for()
    for theme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=theme)
        tab.expect_accessible()
    overflowing = "[...document.querySelectorAll('html, dialog')].some(%s)"
    assert not tab.page.evaluate(overflowing % "(e) => e.scrollWidth > e.clientWidth"), text


def check_dialog(tab, text):
    check(tab, text)
    tab.page.keyboard.press("Escape")


def test_a_guests_screens_and_dialogs(site, visit, rivals):
    tab = visit(**PHONE)
    tab.choose("Register")
    check(tab, "Stay logged in")
    tab.enter("gil")
    rivals[0].open("chess", clock={"seconds": 300, "increment": 3})
    for client in rivals:
        client.shout("hello")
    check(tab, "1 open seat")
    rivals[0].command("/leave")
    tab.page.locator(".game", has_text="ConnectX").click()
    tab.choose("Custom")
    check_dialog(tab, "Minutes each")
    tab.page.locator(".person", has_text="vic").click()
    check(tab, "Registered")
    tab.click("Challenge")
    check_dialog(tab, "Send challenge")
    tab.click("Account:")
    check_dialog(tab, "You are a guest")

    tab.follow("Leaderboards")
    check(tab, "1 won")
    name = tab.page.locator(".standings .name", has_text=LONG_NAME)
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    name.click()
    tab.page.get_by_text("Rating history").click()
    check(tab, "Game began")
    tab.page.locator("a.past").first.click()
    check(tab, "Download PGN")
    tab.follow("Connect")
    check(tab, "gamehub bridge")


def test_a_moderators_screens_and_dialogs(site, visit, rivals):
    tab = visit()
    tab.enter("mod", "Register", "secret")
    tab.expect_player("mod")
    ask(site.folder / "data", SetModerator("mod", True))
    tab.start("Reversi", "Invite a friend", "3 days")
    tab.page.get_by_label("Player to invite").fill("vic")
    tab.click("Invite")
    tab.follow("Lobby")
    check(tab, "Your games")
    tab.page.set_viewport_size(PHONE["viewport"])
    tab.click("Challenges:")
    check_dialog(tab, "Withdraw")
    tab.click("Account:")
    check(tab, "Old clients")
    tab.click("Change password")
    check_dialog(tab, "Current password")
    tab.click("Account:", "Old clients")
    check_dialog(tab, "Generate")
    tab.click("Account:", "Delete account")
    check_dialog(tab, "Your ratings go")
    tab.click("Report")
    check_dialog(tab, "What happened")
    rivals[0].command("/report vic gloating")
    tab.follow("Moderation")
    check(tab, "Close report")
    tab.click("Moderate")
    check(tab, "127.0.0.1")


def test_the_graph_has_a_point_for_each_rated_game_and_the_present(visit, rivals):
    tab = visit("gus")
    tab.follow("Leaderboards")
    tab.follow("vic")
    past = [point["rating"] for point in rivals[0].ask("ratings", name="vic")]
    ratings = [*past, rivals[0].ask("history", name="vic")["standings"][0]["rating"]]
    graph = tab.page.get_by_role("img", name=f"highest {max(ratings)}")
    points = graph.locator("polyline").get_attribute("points").split()
    heights = [-float(point.split(",")[1]) for point in points]
    assert sorted(range(4), key=heights.__getitem__) == sorted(range(4), key=ratings.__getitem__)
    expect(tab.page.locator(".figures td:last-child")).to_have_text([str(r) for r in past[::-1]])


def test_a_profile_says_why_it_lists_none_of_the_games_that_it_counts(site, visit):
    fools_mate(register(site, "pam"), register(site, "pete"), private=True)
    tab = visit("nora")
    tab.expect_player("nora")
    tab.page.evaluate("location.hash = '#/player/pam'")
    expect(tab.page.locator(".ratings")).to_contain_text("1 lost")
    expect(tab.page.locator(".rows")).to_contain_text("private")
    expect(tab.page.locator(".graph")).to_have_count(0)
    for number in ("1.5", "-1", "1e30"):
        tab.page.evaluate(f"location.hash = '#/game/{number}'")
        expect(tab.page.locator("main")).to_have_text("There is no such finished game.")


def test_a_password_can_be_shown_and_is_hidden_again_when_it_is_sent(visit):
    tab = visit()
    tab.choose("Log in")
    password = tab.page.get_by_label("Password")
    password.fill("hunter2")
    for button, kind in (("Show", "text"), ("Hide", "password"), ("Show", "text")):
        tab.click(f"{button} password")
        expect(password).to_have_attribute("type", kind)
    tab.entrance.fill("nobody")
    password.press("Enter")
    expect(password).to_have_attribute("type", "password")
    expect(password).to_have_value("hunter2")


@pytest.mark.parametrize("size", [0, MAX_PEOPLE], ids=["all listed", "in a crowd"])
def test_a_search_follows_those_who_come_and_go(site, visit, size):
    crowd = [WebClient.enter(site, f"extra{number}") for number in range(size)]
    tab = visit(f"sue{size}")
    tab.page.get_by_label("Find a player").fill("Zed")
    people = tab.page.locator(".people .name")
    expect(tab.page.locator(".people")).to_contain_text("Nobody")
    zed = WebClient.enter(site, "zed")
    expect(people).to_have_text(["zed"])
    for client in (zed, *crowd):
        client.send("quit")
    expect(people).to_have_count(0)


def test_the_chat_box_counts_bytes_as_the_hub_does(visit):
    tab = visit("bea")
    tab.say("é" * 257)
    expect(tab.page.locator(".chat .warning")).to_contain_text("1 character")
    expect(tab.box).to_have_value("é" * 257)
    tab.box.press("Backspace")
    expect(tab.page.locator(".chat .warning")).to_be_hidden()
    tab.box.press("Enter")
    expect(tab.log.locator(".said").last).to_contain_text("é" * 256)


def test_toasts_and_the_countdown_cover_nothing_and_do_not_move_the_board(site, visit):
    tab, rival = visit("tom", **PHONE), WebClient.enter(site, "tina")
    tab.start("Chess", "Invite a friend")
    rival.join(tab.token())
    tab.await_turn()
    own, toast = tab.page.locator(".countdown.own"), tab.page.locator(".toast")

    def boards(*news):
        for width, height in ((360, 720), (640, 360), (900, 700), (1280, 720)):
            tab.page.set_viewport_size({"width": width, "height": height})
            for each in news:
                assert each.evaluate(COVERED) == [False, 0], (width, each)
            yield tab.square("a1").bounding_box()

    before = list(boards())
    rival.command("/claim")
    own.wait_for()
    assert list(boards(own)) == before
    tab.page.set_viewport_size(PHONE["viewport"])
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(3_600_000)  # Or the toast might go too soon.
    rival.say("words " * 80)
    assert list(boards(own, toast)) == before
